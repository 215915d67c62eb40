AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: duelbot, a referee for turn-based duels in chat

Parameters:
  Admins:
    Type: String
    Default: ""
    Description: Accounts that are mods in every league, such as slack:U1,telegram:42
  Communities:
    Type: String
    Default: ""
    Description: The communities that may use the bot, separated by commas. Empty lets in any.
  SecretsPath:
    Type: String
    Default: /duelbot
    AllowedPattern: (?!/(?i:aws|ssm))(/[A-Za-z0-9_.-]+)+
    ConstraintDescription: must start with a slash and not end with one, like /duelbot, and SSM reserves /aws and /ssm
    Description: The path in SSM Parameter Store that holds the platforms' settings.
  CustomUrl:
    Type: String
    Default: ""
    AllowedPattern: (https://[^\s?#]*[^\s?#/])?
    ConstraintDescription: must be empty, or start with https:// and not end with a slash
    Description: The address of a custom domain that you have mapped to the API. Empty uses the API's own.
  CheckWebhooks:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Whether each sweep calls the API's /health, so that clocks wait while it does not answer
  AlertEmail:
    Type: String
    Default: ""
    AllowedPattern: ([^@\s]+@[^@\s]+)?
    ConstraintDescription: must be one e-mail address, or empty
    Description: Who is told when a CloudWatch alarm goes off. Empty tells nobody.
  RequestsPerSecond:
    Type: Number
    Default: 50
    MinValue: 1
    Description: The steady rate beyond which the API answers 429
  RequestBurst:
    Type: Number
    Default: 100
    MinValue: 1
    Description: How many requests the API takes at once
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
    Description: How long the functions' logs are kept

Conditions:
  HasAlertEmail: !Not [!Equals [!Ref AlertEmail, ""]]
  ChecksWebhooks: !Equals [!Ref CheckWebhooks, "true"]
  HasCustomUrl: !Not [!Equals [!Ref CustomUrl, ""]]

Globals:
  Function:
    CodeUri: .
    Runtime: python3.13
    Architectures: [x86_64]
    MemorySize: 1024 # CPU comes with memory: docs/performance.md works out how much a cold start needs
    Timeout: 120
    Environment:
      Variables:
        DUELBOT_STORE: !Sub dynamodb://${Table}
        DUELBOT_ADMINS: !Ref Admins
        DUELBOT_COMMUNITIES: !Ref Communities
        DUELBOT_SECRETS_PATH: !Ref SecretsPath
        DUELBOT_PUBLIC_URL: !If [HasCustomUrl, !Ref CustomUrl, !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}"]
        POWERTOOLS_SERVICE_NAME: duelbot
        POWERTOOLS_METRICS_NAMESPACE: duelbot

Resources:
  # The store

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: shard, AttributeType: "N"}
        - {AttributeName: due, AttributeType: "N"}
        - {AttributeName: list, AttributeType: S}
        - {AttributeName: order, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: shard, KeyType: HASH}
            - {AttributeName: due, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: listing
          KeySchema:
            - {AttributeName: list, KeyType: HASH}
            - {AttributeName: order, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      StreamSpecification: {StreamViewType: KEYS_ONLY}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  # What the functions that change things may do, and what the two that set alarms may do besides

  ServicePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action:
              - dynamodb:BatchGetItem
              - dynamodb:ConditionCheckItem
              - dynamodb:DeleteItem
              - dynamodb:PutItem
              - dynamodb:Query
            Resource: !GetAtt Table.Arn
          - Effect: Allow
            Action: dynamodb:Query
            Resource: !Sub ${Table.Arn}/index/listing
          - Effect: Allow
            Action: ssm:GetParametersByPath
            Resource:
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPath}
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPath}/*

  SchedulingPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: scheduler:CreateSchedule
            Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
          - Effect: Allow
            Action: iam:PassRole
            Resource: !GetAtt ScheduleRole.Arn
            Condition:
              StringEquals: {"iam:PassedToService": scheduler.amazonaws.com}

  # The API. The functions are told its address, so it cannot name them, as AWS::Serverless::HttpApi would.

  Api:
    Type: AWS::ApiGatewayV2::Api
    Properties: {Name: !Ref "AWS::StackName", ProtocolType: HTTP}

  Stage:
    Type: AWS::ApiGatewayV2::Stage
    Properties:
      ApiId: !Ref Api
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestBurst

  # The webhook: one command, one transaction

  WebhookFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.webhook.handler
      Timeout: 10
      Role: !GetAtt WebhookRole.Arn
      LoggingConfig: {LogGroup: !Ref WebhookLogs}

  WebhookIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref Api
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebhookFunction.Arn}/invocations
      PayloadFormatVersion: "2.0"

  WebhooksRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref Api, RouteKey: "POST /webhooks/{platform}", Target: !Sub "integrations/${WebhookIntegration}"}

  # Matrix adds its own path to the address that it is given.
  PostBelowWebhooksRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref Api, RouteKey: "POST /webhooks/{platform}/{below+}", Target: !Sub "integrations/${WebhookIntegration}"}

  PutBelowWebhooksRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref Api, RouteKey: "PUT /webhooks/{platform}/{below+}", Target: !Sub "integrations/${WebhookIntegration}"}

  HealthRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref Api, RouteKey: "GET /health", Target: !Sub "integrations/${WebhookIntegration}"}

  WebhookPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref WebhookFunction
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*

  WebhookLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  WebhookRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ServicePolicy]
      Policies:
        - PolicyName: webhook
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt WebhookLogs.Arn

  # The spectator pages: they read the table, and nothing else

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.web.handler
      Timeout: 20
      Role: !GetAtt WebRole.Arn
      LoggingConfig: {LogGroup: !Ref WebLogs}
      Environment:
        Variables:
          DUELBOT_SECRETS_PATH: ""

  WebIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref Api
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${WebFunction.Arn}/invocations
      PayloadFormatVersion: "2.0"

  PagesRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties: {ApiId: !Ref Api, RouteKey: "GET /pages/{page+}", Target: !Sub "integrations/${WebIntegration}"}

  WebPermission:
    Type: AWS::Lambda::Permission
    Properties:
      FunctionName: !Ref WebFunction
      Action: lambda:InvokeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Api}/*

  WebLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  WebRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      Policies:
        - PolicyName: web
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt WebLogs.Arn
              - Effect: Allow
                Action: ["dynamodb:BatchGetItem", "dynamodb:Query"]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/listing

  # The courier: a new outbox item wakes it, and its own writes do not

  CourierFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.courier.handler
      Role: !GetAtt CourierRole.Arn
      LoggingConfig: {LogGroup: !Ref CourierLogs}
      Environment:
        Variables:
          DUELBOT_SCHEDULE_GROUP: !Ref ScheduleGroup
          DUELBOT_SCHEDULE_ROLE_ARN: !GetAtt ScheduleRole.Arn
          DUELBOT_SCHEDULE_TARGET_ARN: !GetAtt TimeoutFunction.Arn
          DUELBOT_SCHEDULE_DEAD_LETTER_ARN: !GetAtt TimeoutDeadLetters.Arn
      Events:
        Outbox:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt Table.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 10
            ParallelizationFactor: 10 # one slow platform must not hold up the others
            MaximumRetryAttempts: 3 # the sweep takes over from there
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            DestinationConfig:
              OnFailure: {Type: SQS, Destination: !GetAtt CourierDeadLetters.Arn}
            FilterCriteria:
              Filters:
                - Pattern: >-
                    {"eventName": ["INSERT"],
                    "dynamodb": {"Keys": {"pk": {"S": [{"prefix": "outbox#"}]}, "sk": {"S": [{"prefix": "item#"}]}}}}

  CourierLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  CourierDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {MessageRetentionPeriod: 1209600, SqsManagedSseEnabled: true}

  CourierRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ServicePolicy, !Ref SchedulingPolicy]
      Policies:
        - PolicyName: courier
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt CourierLogs.Arn
              - Effect: Allow
                Action: ["dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator"]
                Resource: !GetAtt Table.StreamArn
              - Effect: Allow
                Action: dynamodb:ListStreams
                Resource: "*" # this action cannot be narrowed to a resource
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt CourierDeadLetters.Arn

  # The timeout function: one-time schedules and the sweep wake it

  TimeoutFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      FunctionName: !Sub ${AWS::StackName}-timeout # it schedules itself, so its ARN must be known before it exists
      Handler: handlers.timeout.handler
      MemorySize: 512 # nobody waits for it
      Role: !GetAtt TimeoutRole.Arn
      LoggingConfig: {LogGroup: !Ref TimeoutLogs}
      Environment:
        Variables:
          DUELBOT_SCHEDULE_GROUP: !Ref ScheduleGroup
          DUELBOT_SCHEDULE_ROLE_ARN: !GetAtt ScheduleRole.Arn
          DUELBOT_SCHEDULE_TARGET_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout
          DUELBOT_SCHEDULE_DEAD_LETTER_ARN: !GetAtt TimeoutDeadLetters.Arn
          DUELBOT_HEALTH_URL: !If
            - ChecksWebhooks
            - !If
              - HasCustomUrl
              - !Sub ${CustomUrl}/health
              - !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}/health
            - ""
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 900
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt TimeoutDeadLetters.Arn}

  TimeoutLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  TimeoutDeadLetters:
    Type: AWS::SQS::Queue
    Properties: {MessageRetentionPeriod: 1209600, SqsManagedSseEnabled: true}

  TimeoutRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}]
      ManagedPolicyArns: [!Ref ServicePolicy, !Ref SchedulingPolicy]
      Policies:
        - PolicyName: timeout
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt TimeoutLogs.Arn
              - Effect: Allow
                Action: dynamodb:Query
                Resource: !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt TimeoutDeadLetters.Arn

  ScheduleGroup:
    Type: AWS::Scheduler::ScheduleGroup
    Properties: {Name: !Ref "AWS::StackName"}

  ScheduleRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRole
            Principal: {Service: scheduler.amazonaws.com}
            Condition:
              StringEquals:
                aws:SourceAccount: !Ref AWS::AccountId
                aws:SourceArn: !GetAtt ScheduleGroup.Arn
      Policies:
        - PolicyName: schedule
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: lambda:InvokeFunction
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt TimeoutDeadLetters.Arn

  Sweep:
    Type: AWS::Scheduler::Schedule
    Properties:
      Name: sweep
      GroupName: !Ref ScheduleGroup
      ScheduleExpression: rate(5 minutes)
      FlexibleTimeWindow: {Mode: "OFF"}
      Target:
        Arn: !GetAtt TimeoutFunction.Arn
        RoleArn: !GetAtt ScheduleRole.Arn
        Input: '{"sweep": true}'
        RetryPolicy: {MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 300}
        DeadLetterConfig: {Arn: !GetAtt TimeoutDeadLetters.Arn}

  # Telling the operator

  Alerts:
    Type: AWS::SNS::Topic

  AlertSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlertEmail
    Properties: {TopicArn: !Ref Alerts, Protocol: email, Endpoint: !Ref AlertEmail}

  WebhookErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Commands or pages keep failing with 5xx. The webhook or web function's log names the cause.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 3
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  SetAsideAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An outbox item failed for good and was set aside. The functions' logs name the cause.
      Namespace: duelbot
      MetricName: SetAside
      Dimensions: [{Name: service, Value: duelbot}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  UnreadableAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A stored item is damaged, or comes from a newer release. The functions' logs give its key.
      Namespace: duelbot
      MetricName: Unreadable
      Dimensions: [{Name: service, Value: duelbot}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  GivenUpAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A command crashed twice, and its sender got an apology. The webhook's log says where.
      Namespace: duelbot
      MetricName: GivenUp
      Dimensions: [{Name: service, Value: duelbot}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  SweepStoppedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No sweep has finished for 15 minutes, so lost alarms and stuck messages are not being found.
      Namespace: duelbot
      MetricName: Sweeps
      Dimensions: [{Name: service, Value: duelbot}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!Ref Alerts]
      OKActions: [!Ref Alerts]

  CourierDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The courier gave up on stream records. Their outbox items are safe, and wait for the sweep.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt CourierDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

  TimeoutDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A schedule could not reach the timeout function, or it kept failing. Deadlines wait for the sweep.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt TimeoutDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alerts]

Outputs:
  PublicUrl:
    Description: Each platform's webhook is this followed by /webhooks/ and its name, such as /webhooks/slack
    Value: !If [HasCustomUrl, !Ref CustomUrl, !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}"]
  ApiId:
    Description: The HTTP API, for mapping a custom domain to its $default stage
    Value: !Ref Api
  TableName:
    Description: The table, which is kept when the stack is deleted
    Value: !Ref Table
  AlertTopic:
    Description: The SNS topic that the CloudWatch alarms notify
    Value: !Ref Alerts
