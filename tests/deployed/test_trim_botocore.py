"""What is left of botocore's data in the artifact."""

import shutil
from pathlib import Path

import pytest
from botocore.loaders import Loader
from botocore.model import ServiceModel
from botocore.regions import EndpointResolver

from scripts.trim_botocore import SERVICES, trim

WHOLE = Path(Loader.BUILTIN_DATA_PATH)


@pytest.fixture(scope="module")
def trimmed(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    shutil.copy(WHOLE / "endpoints.json", data)
    for service in [*SERVICES, "sqs"]:
        shutil.copytree(WHOLE / service, data / service)
    trim(data)
    return Loader([data], include_default_search_paths=False)


def test_only_the_services_that_the_functions_call_are_left(trimmed):
    assert trimmed.list_available_services("service-2") == ["dynamodb", "scheduler", "ssm"]


@pytest.mark.parametrize("service", sorted(SERVICES))
def test_a_service_keeps_its_shapes_and_its_address_in_each_partition(trimmed, service):
    def known_to(loader):
        model = ServiceModel(loader.load_service_model(service, "service-2"))
        endpoints = EndpointResolver(loader.load_data("endpoints"))
        members = {name: list(getattr(model.shape_for(name), "members", ())) for name in model.shape_names}
        regions = ("eu-west-1", "us-gov-west-1", "cn-north-1")
        return members, [endpoints.construct_endpoint(service, region) for region in regions]

    assert known_to(trimmed) == known_to(Loader())
