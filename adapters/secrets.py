"""Settings kept in SSM Parameter Store, each under the name of the variable that it stands for."""

from collections.abc import Iterator
from contextlib import contextmanager

from aws_lambda_powertools.utilities.parameters import GetParameterError, SSMProvider
from boto3.session import Session
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, NoRegionError
from botocore.parsers import ResponseParserError

from adapters.settings import BadSetting

_HURRIED = Config(connect_timeout=1, read_timeout=2, retries={"max_attempts": 2})
_PATIENT = Config(connect_timeout=5, read_timeout=10, retries={"mode": "standard", "max_attempts": 4})


class AwsFault(BadSetting):
    """Says what went wrong and what to do about it, and never shows a value."""


def read_secrets(path: str) -> dict[str, str]:
    with _explained(f"read {path} in Parameter Store"):
        return _read(Session(), path, _HURRIED)


class ParameterStore:
    """The operator's own view of one path, with the credentials and the Region that the AWS CLI would use."""

    def __init__(self, path: str, region: str | None) -> None:
        self.path = path
        with _explained("find out whose account this is"):
            self._session = Session(region_name=region)
            self._ssm = self._session.client("ssm", config=_PATIENT)
            identity = self._session.client("sts", config=_PATIENT).get_caller_identity()
        self.region: str = self._session.region_name
        self.account: str = identity["Account"]
        self.caller: str = identity["Arn"]

    def read(self) -> dict[str, str]:
        with _explained(f"read {self.path} in Parameter Store"):
            return _read(self._session, self.path, _PATIENT)

    def put(self, name: str, value: str) -> None:
        with _explained(f"store {self.path}/{name}"):
            self._ssm.put_parameter(Name=f"{self.path}/{name}", Value=value, Type="SecureString", Overwrite=True)


def _read(session: Session, path: str, config: Config) -> dict[str, str]:
    found = SSMProvider(boto3_session=session, boto_config=config).get_multiple(path, decrypt=True, recursive=True)
    return {name.rpartition("/")[2]: str(value) for name, value in found.items()}


@contextmanager
def _explained(aim: str) -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError, GetParameterError, ResponseParserError) as fault:
        cause = fault.__context__ if isinstance(fault, GetParameterError) else fault
        raise AwsFault(f"Cannot {aim}: {_reason(cause)}") from None


def _reason(fault: BaseException | None) -> str:
    """AWS's own wording can quote what it was sent, so only its code is used."""
    if isinstance(fault, NoCredentialsError):
        return "there are no AWS credentials. Run `aws configure`, or set AWS_PROFILE."
    if isinstance(fault, NoRegionError):
        return "no AWS Region is chosen. Run `aws configure`, or set AWS_DEFAULT_REGION."
    if isinstance(fault, ClientError):
        return f"AWS answered {fault.response['Error']['Code']}. Check that your credentials are current and allow it."
    return f"{type(fault).__name__}. Check your connection and your AWS profile: `aws sts get-caller-identity`."
