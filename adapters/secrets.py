"""Settings kept in SSM Parameter Store, each under the name of the variable that it stands for."""


def read_secrets(path: str) -> dict[str, str]:
    from aws_lambda_powertools.utilities.parameters import SSMProvider
    from botocore.config import Config

    provider = SSMProvider(boto_config=Config(connect_timeout=1, read_timeout=2, retries={"max_attempts": 2}))
    found = provider.get_multiple(path, decrypt=True, recursive=True)
    return {name.rpartition("/")[2]: str(value) for name, value in found.items()}
