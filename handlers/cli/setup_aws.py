"""`duelbot setup aws`."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import click

from adapters.chat import PLATFORMS
from adapters.chat.installing import Step, ok
from adapters.settings import PUBLIC_URL, SECRETS_PATH, STORE
from engine.text.words import counted
from handlers.cli.setup_output import heading, show, show_steps
from handlers.cli.setup_settings import Given, installer_of, known_names

if TYPE_CHECKING:
    from adapters.secrets import ParameterStore

_FIRST_TIME = (
    Step(
        "If you have no AWS account, open one at https://aws.amazon.com. On the Free plan it closes after six months, "
        "or when its credits run out, and your leagues go with it, so upgrade to the Paid plan before then. That bills "
        "by use: under Billing > Budgets, set a small monthly budget, so that you hear of any surprise."
    ),
    Step("Install the latest AWS CLI (https://aws.amazon.com/cli/) and SAM CLI, make, and python3.13 with pip."),
    Step(
        "Sign the CLI in through your browser. It asks for a Region. If https://settings.aws.com shows one under your "
        "project's Additional Info, no other will work. Otherwise choose one near your players.",
        "aws login",
    ),
    Step(
        "A new account may run only 10 Lambda calls at once, which a busy chat can use up. If this prints so few, ask "
        "for more under Service Quotas > AWS Lambda > Concurrent executions. You need not wait for the answer.",
        "aws lambda get-account-settings --query AccountLimit.ConcurrentExecutions",
    ),
)


@click.command()
@click.option("--stack", default="duelbot", show_default=True, help="The name of the CloudFormation stack.")
@click.option("--path", help="Where the settings go in Parameter Store.  [default: DUELBOT_SECRETS_PATH, or /STACK]")
@click.option("--region", help="The AWS Region.  [default: the AWS CLI's]")
@click.option("--yes", is_flag=True, help="Store the settings without asking, for scripts.")
def aws(stack: str, path: str | None, region: str | None, yes: bool) -> None:
    """Store your DUELBOT_* settings in AWS, and explain how to deploy and remove the stack."""
    path = path or os.environ.get(SECRETS_PATH) or f"/{stack}"
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]{0,55}", stack):
        raise click.BadParameter("it takes up to 56 letters, digits and hyphens, a letter first.", param_hint="--stack")
    _check_path(path)
    given = Given.among(os.environ)
    if slips := [finding for finding in given.misspelt() if finding.verdict == "failed"]:
        raise click.ClickException(f"{slips[0].text} {slips[0].mend} Nothing was stored.")
    if _storable(given):
        _store_and_guide(given, stack, path, region, ask=not yes)
        return
    if yes:
        raise click.ClickException(
            "No platform's DUELBOT_* settings are in .env or the environment, so nothing was stored."
        )
    click.echo("No platform is set up yet, so AWS was not contacted.")
    guide = _Guide(stack, path, region, [])
    show_steps("To deploy on AWS", [*_FIRST_TIME, *guide.deploying(), *guide.gathering()])
    show_steps("To remove it all", guide.removing())


def _check_path(path: str) -> None:
    """A parameter's name can have 15 levels, and a setting's own name is the last."""
    if not re.fullmatch(r"(/[A-Za-z0-9_.-]+){1,14}", path):
        why = "it must be like /duelbot, with at most 14 levels and no slash at the end."
        raise click.BadParameter(why, param_hint="--path")
    if path.lower().startswith(("/aws", "/ssm")):
        why = f"AWS reserves {path}, like every path that starts with /aws or /ssm. Choose another, such as /duelbot."
        raise click.BadParameter(why, param_hint="--path")


def _store_and_guide(given: Given, stack: str, path: str, region: str | None, *, ask: bool) -> None:
    from adapters.secrets import AwsFault, ParameterStore

    try:
        parameters = ParameterStore(path, region)
    except AwsFault as fault:
        show_steps("If you are new to AWS", _FIRST_TIME)
        raise click.ClickException(f"{fault} Nothing was stored.") from None
    stored = parameters.read()
    wanted = _finished(Given(stored).plus(_storable(given.completed())))
    changes = {name: value for name, value in sorted(wanted.variables.items()) if stored.get(name) != value}
    _store(parameters, changes, stored, ask=ask)
    guide = _Guide(stack, path, parameters.region, wanted.platforms)
    show_steps("What is left for you", [*guide.deploying(), *guide.connecting()])
    show_steps("To remove it all", guide.removing())


def _storable(given: Given) -> dict[str, str]:
    """The stack has its own store and path."""
    names = [name for name in known_names() if name not in (STORE, SECRETS_PATH)]
    return {name: given.variables[name] for name in names if name in given.variables}


def _finished(given: Given) -> Given:
    """Lambda neither polls nor asks a platform for a setting, and one bad setting would stop every function."""
    fresh = {
        installer.variable(need.field): need.fresh()
        for installer in map(installer_of, given.platforms)
        for need in installer.needs
        if need.webhooks_only and need.fresh and need.field not in given.values(installer.name)
    }
    finished = given.plus(fresh).completed()
    finished.plus({STORE: "the stack's table"}).settings()
    for installer in map(installer_of, finished.platforms):
        for need in installer.missing(finished.values(installer.name), polls=False):
            mend = installer.fetch_again(need.field)
            raise click.ClickException(f"On AWS, {installer.title} comes by webhook. {mend} Nothing was stored.")
    return finished


def _store(parameters: "ParameterStore", changes: Mapping[str, str], stored: Mapping[str, str], *, ask: bool) -> None:
    heading("Parameter Store")
    click.echo(f"  Account  {parameters.account} ({parameters.caller})\n  Region   {parameters.region}")
    if not changes:
        show(ok(f"{parameters.path} already holds these settings."))
        return
    for name in changes:
        click.echo(f"  {'Replace' if name in stored else 'Add':<7}  {parameters.path}/{name}")
    if ask and not click.confirm(f"Store {counted(len(changes), 'setting')} there, encrypted?"):
        raise click.ClickException("Nothing was stored.")
    for name, value in changes.items():
        parameters.put(name, value)
    show(ok(f"Stored {counted(len(changes), 'setting')}."))


class _Guide:
    def __init__(self, stack: str, path: str, region: str | None, platforms: list[str]) -> None:
        self._path, self._region, self._platforms = path, region, platforms
        self._in_region = f" --region {region}" if region else ""
        self._stack = f"--stack-name {stack}{self._in_region}"
        own_stack = f" --stack {stack}" if stack != "duelbot" else ""
        own_path = f" --path {path}" if path != f"/{stack}" else ""
        self._again = f"duelbot setup aws{own_stack}{own_path}{self._in_region}"

    def deploying(self) -> Iterator[Step]:
        yield Step(
            "In duelbot's folder, build the stack and deploy it, unless you have. Keep the defaults, but give an "
            "AlertEmail.",
            f"sam build\nsam deploy --guided {self._stack} --parameter-overrides SecretsPath={self._path}",
        )
        yield Step(
            "It ends by printing its outputs. Copy PublicUrl and TableName into these lines.",
            f"export {PUBLIC_URL}='<PublicUrl>'\nexport {STORE}='dynamodb://<TableName>'",
        )

    def gathering(self) -> Iterator[Step]:
        yield Step("Gather a platform's settings.", f"duelbot setup <{'|'.join(PLATFORMS)}>")
        yield Step("Run this command again, to store them.", self._again)

    def connecting(self) -> Iterator[Step]:
        yield Step(f"If {PUBLIC_URL} is new, store it too.", self._again)
        functions = "StackResourceSummaries[?ResourceType=='AWS::Lambda::Function'].PhysicalResourceId"
        yield Step(
            "Running functions pick up changed settings within 5 minutes. To hurry that, restart them.",
            f"for name in $(aws cloudformation list-stack-resources {self._stack} --output text \\\n"
            f'    --query "{functions}"); do\n'
            f'  aws lambda update-function-configuration --function-name "$name"{self._in_region} '
            '--description "$(date)" >/dev/null\n'
            "done",
        )
        export = f"export {SECRETS_PATH}={self._path} AWS_REGION={self._region}"
        commands = "\n".join([export, *(f"duelbot setup {name}" for name in self._platforms), "duelbot doctor"])
        yield Step("Point each platform at the stack, using the stored settings, and check the whole.", commands)

    def removing(self) -> Iterator[Step]:
        yield Step(
            "Note the TableName output, and delete the stack. The leagues and the settings are kept.",
            f"sam list stack-outputs {self._stack}\nsam delete {self._stack}",
        )
        yield Step("Erase the leagues.", f"aws dynamodb delete-table --table-name '<TableName>'{self._in_region}")
        yield Step(
            "Erase the settings, and then delete the bot or app on each platform.",
            f"aws ssm get-parameters-by-path --path {self._path}{self._in_region} --query 'Parameters[].Name' "
            f"--output text |\n  xargs -n 10 aws ssm delete-parameters{self._in_region} --names",
        )
