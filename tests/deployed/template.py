"""template.yaml as it would be deployed, with each reference replaced by a name or an ARN."""

import re
from functools import cache

import yaml

from tests.support.paths import ROOT

REGION = "us-east-1"
ACCOUNT = "123456789012"
GATEWAY = "AWS::ApiGatewayV2"

ARNS = {
    "AWS::DynamoDB::Table": "dynamodb:{region}:{account}:table/{name}",
    "AWS::IAM::Role": "iam::{account}:role/{name}",
    "AWS::Logs::LogGroup": "logs:{region}:{account}:log-group:{name}:*",
    "AWS::Scheduler::ScheduleGroup": "scheduler:{region}:{account}:schedule-group/{name}",
    "AWS::Serverless::Function": "lambda:{region}:{account}:function:{name}",
    "AWS::SQS::Queue": "sqs:{region}:{account}:{name}",
}


class Stack:
    """Functions go by their handlers' names: `webhook`, `courier`, `timeout` and `web`."""

    def __init__(self, name="duelbot", **parameters):
        self.name = name
        self._template = _template()
        self._values = {
            **{parameter: spec["Default"] for parameter, spec in self._template["Parameters"].items()},
            **parameters,
            "AWS::AccountId": ACCOUNT,
            "AWS::Partition": "aws",
            "AWS::Region": REGION,
            "AWS::StackName": name,
            "AWS::URLSuffix": "amazonaws.com",
        }
        self.resources = self._resolve(self._template["Resources"])

    def __getitem__(self, resource):
        return self.resources[resource]["Properties"]

    def of_type(self, kind):
        return [resource for resource, spec in self.resources.items() if spec["Type"] == kind]

    def function(self, name):
        shared, own = self._resolve(self._template["Globals"]["Function"]), self[f"{name.title()}Function"]
        variables = shared["Environment"]["Variables"] | own.get("Environment", {}).get("Variables", {})
        return shared | own | {"Environment": {"Variables": variables}}

    def routes(self):
        """The handler behind each of the API's routes."""
        integrations = {
            f"integrations/{self.ref(each)}": self[each] for each in self.of_type(f"{GATEWAY}::Integration")
        }
        return {
            route["RouteKey"]: self[function]["Handler"]
            for route in map(self.__getitem__, self.of_type(f"{GATEWAY}::Route"))
            for function in self.of_type("AWS::Serverless::Function")
            if f"/{self.arn(function)}/" in integrations[route["Target"]]["IntegrationUri"]
        }

    def grants(self, role_arn):
        """Each action that a role is allowed, with the resource."""
        (role,) = (self[each] for each in self.of_type("AWS::IAM::Role") if self.arn(each) == role_arn)
        managed = {self.ref(each): self[each] for each in self.of_type("AWS::IAM::ManagedPolicy")}
        policies = role["Policies"] + [managed[each] for each in role.get("ManagedPolicyArns", ())]
        return {
            (action, resource)
            for policy in policies
            for statement in policy["PolicyDocument"]["Statement"]
            for action in _several(statement["Action"])
            for resource in _several(statement["Resource"])
        }

    def ref(self, name):
        if name in self._values:
            return self._values[name]
        properties = self._template["Resources"][name].get("Properties", {})
        return self._resolve(properties.get("Name") or properties.get("FunctionName") or f"{self.name}-{name}")

    def arn(self, resource):
        pattern = ARNS[self._template["Resources"][resource]["Type"]]
        return "arn:aws:" + pattern.format(region=REGION, account=ACCOUNT, name=self.ref(resource))

    def _look_up(self, reference):
        match reference.split("."):
            case [name] | [name, "QueueName"]:
                return self.ref(name)
            case [name, "Arn"]:
                return self.arn(name)
            case [name, "StreamArn"]:
                return f"{self.arn(name)}/stream/latest"
        raise LookupError(reference)

    def _resolve(self, node):
        match node:
            case {"!Ref": reference} | {"!GetAtt": reference}:
                return self._look_up(reference)
            case {"!If": [condition, if_so, otherwise]}:
                return self._resolve(if_so if self._resolve(self._template["Conditions"][condition]) else otherwise)
            case {"!Not": [condition]}:
                return not self._resolve(condition)
            case {"!Equals": [first, second]}:
                return self._resolve(first) == self._resolve(second)
            case {"!Sub": text}:
                return re.sub(r"\$\{(.+?)\}", lambda found: self._look_up(found[1]), text)
            case dict():
                return {name: self._resolve(value) for name, value in node.items()}
            case list():
                return [self._resolve(value) for value in node]
        return node


def _several(value):
    return value if isinstance(value, list) else [value]


@cache
def _template():
    class Loader(yaml.SafeLoader):
        def intrinsic(self, _, node):
            return {node.tag: node.value if isinstance(node, yaml.ScalarNode) else self.construct_sequence(node)}

    Loader.add_multi_constructor("!", Loader.intrinsic)
    return yaml.load((ROOT / "template.yaml").read_text(), Loader)
