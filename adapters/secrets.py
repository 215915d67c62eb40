"""Settings kept in SSM Parameter Store, each under the name of the variable that it stands for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, LoginError, NoCredentialsError, NoRegionError
from botocore.parsers import ResponseParserError
from botocore.session import Session

from adapters.settings import BadSetting

_HURRIED = Config(connect_timeout=1, read_timeout=2, retries={"max_attempts": 2})
_PATIENT = Config(connect_timeout=5, read_timeout=10, retries={"mode": "standard", "max_attempts": 4})


class AwsFault(BadSetting):
    """Says what went wrong and what to do about it, and never shows a value."""


def secrets_reader(path: str, session: Session | None = None) -> Callable[[], dict[str, str]]:
    """It has made its client, so it can run in one thread while another uses the session."""
    with _explained(f"read {path} in Parameter Store"):
        return partial(_read, (session or Session()).create_client("ssm", config=_HURRIED), path)


class ParameterStore:
    """The operator's own view of one path, with the credentials and the Region that the AWS CLI would use."""

    def __init__(self, path: str, region: str | None) -> None:
        self.path = path
        with _explained("find out whose account this is"):
            session = Session()
            self._ssm = session.create_client("ssm", region, config=_PATIENT)
            identity = session.create_client("sts", region, config=_PATIENT).get_caller_identity()
        self.region: str = self._ssm.meta.region_name
        self.account: str = identity["Account"]
        self.caller: str = identity["Arn"]

    def read(self) -> dict[str, str]:
        return _read(self._ssm, self.path)

    def put(self, name: str, value: str) -> None:
        with _explained(f"store {self.path}/{name}"):
            self._ssm.put_parameter(Name=f"{self.path}/{name}", Value=value, Type="SecureString", Overwrite=True)


def _read(ssm: Any, path: str) -> dict[str, str]:
    with _explained(f"read {path} in Parameter Store"):
        pages = ssm.get_paginator("get_parameters_by_path").paginate(Path=path, Recursive=True, WithDecryption=True)
        return {found["Name"].rpartition("/")[2]: found["Value"] for page in pages for found in page["Parameters"]}


@contextmanager
def _explained(aim: str) -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError, ResponseParserError) as fault:
        raise AwsFault(f"Cannot {aim}: {_reason(fault)}") from None


def _reason(fault: Exception) -> str:
    """AWS's own wording can quote what it was sent, so only its code is used."""
    if isinstance(fault, NoCredentialsError):
        return "there are no AWS credentials. Run `aws login` or `aws configure`, or set AWS_PROFILE."
    if isinstance(fault, LoginError):
        return "your AWS session has ended, or cannot be renewed. Run `aws login` again."
    if isinstance(fault, NoRegionError):
        return "no AWS Region is chosen. Run `aws configure`, or set AWS_REGION."
    if isinstance(fault, ClientError):
        code = fault.response["Error"]["Code"]
        return f"AWS answered {code}. Check that your credentials are current, and allow it in this Region."
    return f"{type(fault).__name__}. Check your connection and your AWS profile: `aws sts get-caller-identity`."
