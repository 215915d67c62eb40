"""The peer: Slack Bolt's Lambda adapter with one read and one conditional write, and no game at all."""

import os

import boto3
from slack_bolt import App
from slack_bolt.adapter.aws_lambda import SlackRequestHandler
from slack_bolt.authorization import AuthorizeResult

TABLE = os.environ["DUELBOT_STORE"].removeprefix("dynamodb://")
SAYS = bool(os.environ["PEER_SAYS"])


def authorize(enterprise_id, team_id):
    """In place of the `auth.test` call that Bolt would otherwise make at start-up."""
    return AuthorizeResult(
        enterprise_id=enterprise_id, team_id=team_id, bot_token=os.environ["DUELBOT_SLACK_BOT_TOKEN"]
    )


dynamodb = boto3.client("dynamodb")
app = App(signing_secret=os.environ["DUELBOT_SLACK_SIGNING_SECRET"], authorize=authorize, process_before_response=True)
app.client.base_url = f"{os.environ['DUELBOT_SLACK_API_URL']}/"
adapter = SlackRequestHandler(app)


@app.command("/duel")
def count(ack, command, say):
    key = {"pk": {"S": f"bolt#{command['team_id']}"}, "sk": {"S": "counter"}}
    stored = dynamodb.get_item(TableName=TABLE, Key=key, ConsistentRead=True).get("Item", {"moves": {"N": "0"}})
    dynamodb.put_item(
        TableName=TABLE,
        Item=key | {"moves": {"N": str(int(stored["moves"]["N"]) + 1)}},
        ConditionExpression="attribute_not_exists(pk) OR moves = :moves",
        ExpressionAttributeValues={":moves": stored["moves"]},
    )
    if SAYS:
        say("Done")
    ack("Done")


def handler(event, context):
    return adapter.handle(event, context)
