"""MiniStack, an AWS emulator whose streams and schedules run by themselves. `make test-stack` installs it.

with MiniStack(folder) as aws:  # the emulator alone: new AWS clients in this process reach it
    aws.client("dynamodb").list_tables()

with OnMiniStack("slack", folder=folder) as deployed:  # with the artifact built and template.yaml deployed
    deployed["slack"].say("alice", "challenge @bobby")
"""

import os
import platform
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest import mock

from botocore.session import get_session

from adapters.store.dynamodb import DynamoStore
from tests.deployed.template import REGION, ROOT
from tests.support.deployment import InRealTime, eventually

PYTHON = ROOT / ".venv-stack/bin/python"
"""MiniStack runs every function on its own interpreter, whichever runtime the template names."""
STACK = "duelbot"


class MiniStack:
    """It listens on a free loopback port, and keeps its log and its files in `folder`."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.log = self.folder / "ministack.log"
        self._stack = ExitStack()

    def __enter__(self):
        assert PYTHON.exists(), "MiniStack is not installed: run `make test-stack`"
        self.port = _free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        with self._stack:
            self._stack.enter_context(mock.patch.dict(os.environ, self._client_environment()))
            with self.log.open("w") as log:
                self.process = subprocess.Popen(
                    [PYTHON, "-m", "ministack"],
                    cwd=self.folder,
                    env=self._own_environment(),
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            self._stack.callback(self._stop)
            eventually(self._is_listening)
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def client(self, service):
        return get_session().create_client(service, REGION, endpoint_url=self.url)

    def deploy(self, artifact):
        """Deploy template.yaml with only its `CodeUri` changed, as `sam deploy` does, and give its outputs."""
        archive = Path(shutil.make_archive(self.folder / "artifact", "zip", artifact))
        s3, formation = self.client("s3"), self.client("cloudformation")
        s3.create_bucket(Bucket="artifacts")
        s3.put_object(Bucket="artifacts", Key=archive.name, Body=archive.read_bytes())
        template = (ROOT / "template.yaml").read_text().replace("CodeUri: .", f"CodeUri: s3://artifacts/{archive.name}")
        formation.create_stack(
            StackName=STACK,
            TemplateBody=template,
            Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
            Parameters=[{"ParameterKey": "CheckWebhooks", "ParameterValue": "false"}],  # it would call a real AWS host
        )

        def finished():
            (stack,) = formation.describe_stacks(StackName=STACK)["Stacks"]
            return None if stack["StackStatus"].endswith("IN_PROGRESS") else stack

        stack = eventually(finished)
        assert stack["StackStatus"] == "CREATE_COMPLETE", stack.get("StackStatusReason")
        return {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}

    def _client_environment(self):
        return {
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_DEFAULT_REGION": REGION,
            "AWS_ENDPOINT_URL": self.url,
            "SAM_CLI_TELEMETRY": "0",
        }

    def _own_environment(self):
        """Left to its defaults, it listens on every interface and reaps Docker containers. It inherits nothing."""
        return self._client_environment() | {
            "BIND_HOST": "127.0.0.1",
            "MINISTACK_HOST": "127.0.0.1",
            "GATEWAY_PORT": str(self.port),
            "SFTP_ENABLED": "0",
            "IOT_MTLS_ENABLED": "0",
            "DOCKER_HOST": f"unix://{self.folder}/no-engine.sock",
            "TMPDIR": str(self.folder),
        }

    def _is_listening(self):
        assert self.process.poll() is None, self.log.read_text()
        return f"Running on {self.url}" in self.log.read_text()

    def _stop(self):
        """The functions' workers are in its process group, and go with it."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class OnMiniStack(InRealTime):
    """The built artifact on the real template. It only posts webhooks and reads the table."""

    def __init__(self, *platforms, folder, **settings):
        super().__init__(*platforms, **settings)
        self.artifact = folder / "artifact"
        self.aws = MiniStack(folder)

    def _start(self):
        build(self.artifact)
        self._stack.enter_context(self.aws)
        ssm = self.aws.client("ssm")
        for name, value in self.settings.items():
            ssm.put_parameter(Name=f"/duelbot/{name}", Value=value, Type="SecureString")
        outputs = self.aws.deploy(self.artifact)
        self.url = f"{self.aws.url}/_aws/execute-api/{outputs['ApiId']}/$default"
        self.store = DynamoStore(outputs["TableName"])


def build(artifact, python=PYTHON):
    """Run the rule that `sam build` runs. Lambda's wheels load only on a machine like Lambda's."""
    is_like_lambda = (platform.system(), platform.machine()) == ("Linux", "x86_64")
    wheels = [] if is_like_lambda else ["LAMBDA_WHEELS=--only-binary :all:"]
    command = ["make", "build-WebhookFunction", f"ARTIFACTS_DIR={artifact}", f"LAMBDA_PYTHON='{python}'", *wheels]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr


def megabytes(artifact):
    return sum(file.stat().st_size for file in artifact.rglob("*") if file.is_file()) / 1e6


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
