AWSTemplateFormatVersion: "2010-09-09"
# Alone, SAM does not see a parameter's new value, and would leave the advisor's alias on the old version.
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Description: Pécule, a financial adviser in which code computes every figure and a model only words them.

Parameters:
  AiProvider:
    Type: String
    Default: anthropic
    AllowedValues: [anthropic, rules, ollama, gemini, groq, openrouter, openai]
  AiModel:
    Type: String
    Default: ""
    Description: Empty for the provider's default.
  HostedModelDefault:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Whether a hosted model words the advice of a household that has not chosen.
  OllamaBaseUrl:
    Type: String
    Default: ""
    Description: Your own Ollama. Without it, the insights and stock routes answer 404.
  OllamaModel:
    Type: String
    Default: ""
  EmailFrom:
    Type: String
    Default: ""
    AllowedPattern: ^$|^[^@\s<>]+@[^@\s<>]+$
    Description: An address verified in SES, whose inbox someone reads. Empty sends no e-mail.
  AlarmEmail:
    Type: String
    Default: ""
  WorkerConcurrency:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
  SnapStart:
    Type: String
    Default: None
    AllowedValues: [None, PublishedVersions]
  LogRetentionDays:
    Type: Number
    Default: 30

Conditions:
  HasOllama: !Not [!Equals [!Ref OllamaBaseUrl, ""]]
  SendsEmail: !Not [!Equals [!Ref EmailFrom, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [x86_64]
    MemorySize: 1024
    Layers: [!Ref CoreLayer]
    Environment:
      Variables:
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        AI_PROVIDER: !Ref AiProvider
        AI_MODEL: !Ref AiModel
        AI_SECRET_ID: !Ref ApiKeySecret
        # Declared, and left empty, so that `sam local invoke` can set them.
        AI_API_KEY: ""
        ANTHROPIC_API_KEY: ""
        AI_BASE_URL: ""
        AI_TIMEOUT: ""
        HOSTED_MODEL_DEFAULT: !Ref HostedModelDefault
        OLLAMA_BASE_URL: !Ref OllamaBaseUrl
        OLLAMA_MODEL: !Ref OllamaModel
        TABLE_NAME: !Ref Table
        QUEUE_URL: !Ref MonthEndQueue

Resources:
  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: x86_64
    Properties:
      ContentUri: layers/core
      PublishLambdaVersion: true
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]

  ApiKeySecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: The model's API key, bare or as JSON with api_key. Until it is set, the rule writer answers.

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      SSESpecification: { SSEEnabled: true }
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        EnableIamAuthorizer: true
        DefaultAuthorizer: AWS_IAM
      DefaultRouteSettings:
        ThrottlingRateLimit: 20
        ThrottlingBurstLimit: 40

  AdvisorFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: advisor.handler.lambda_handler
      Timeout: 29
      AutoPublishAlias: live
      AutoPublishAliasAllProperties: true
      SnapStart: { ApplyOn: !Ref SnapStart }
      LoggingConfig: { LogGroup: !Ref AdvisorLogs }
      Role: !GetAtt AdvisorRole.Arn
      Environment:
        Variables:
          LOCAL_MODEL_ROUTES: !If [HasOllama, "true", "false"]
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: { Type: SQS, Destination: !GetAtt FailedEventsQueue.Arn }
      Events:
        Advice:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /advice }
        Statements:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /statements }
        Household:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/households/{id}" }
        # IAM judges the path that was asked for, not this pattern, so a policy still names one household.
        HouseholdParts:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/households/{id}/{part+}" }
        Insights:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /insights }
        StockCommentary:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /stocks/commentary }
        CashReport:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /cash/report }
        CashQuestion:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /cash/ask }
        CardChoice:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: POST, Path: /cards/recommend }
        AdviceRequested:
          Type: EventBridgeRule
          Properties:
            Pattern:
              source: [pecule]
              detail-type: [Advice requested]

  MonthEndFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: month_end.handler.lambda_handler
      # Ten messages, each with the model's 25 seconds.
      Timeout: 300
      LoggingConfig: { LogGroup: !Ref MonthEndLogs }
      Role: !GetAtt MonthEndRole.Arn
      Environment:
        Variables:
          EMAIL_FROM: !Ref EmailFrom
          EMAIL_CONFIGURATION_SET: !If [SendsEmail, !Ref MailConfiguration, ""]
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: { Type: SQS, Destination: !GetAtt FailedEventsQueue.Arn }
      Events:
        LastDay:
          Type: ScheduleV2
          Properties:
            # A fixed name would clash with a second stack's.
            OmitName: true
            ScheduleExpression: cron(0 20 L * ? *)
            ScheduleExpressionTimezone: Europe/Paris
            Input: '{"scheduled_time": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: { Arn: !GetAtt FailedEventsQueue.Arn }
        FifthDay:
          Type: ScheduleV2
          Properties:
            OmitName: true
            ScheduleExpression: cron(0 8 5 * ? *)
            ScheduleExpressionTimezone: Europe/Paris
            Input: '{"scheduled_time": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: { Arn: !GetAtt FailedEventsQueue.Arn }
        Work:
          Type: SQS
          Properties:
            Queue: !GetAtt MonthEndQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: { MaximumConcurrency: !Ref WorkerConcurrency }

  AdvisorRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      Policies:
        - PolicyName: advisor
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt AdvisorLogs.Arn
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref ApiKeySecret
              # A transaction needs no action of its own, only those of its items.
              - Effect: Allow
                Action:
                  - dynamodb:GetItem
                  - dynamodb:Query
                  - dynamodb:PutItem
                  - dynamodb:ConditionCheckItem
                  - dynamodb:DeleteItem
                  - dynamodb:BatchWriteItem
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: [!GetAtt MonthEndQueue.Arn, !GetAtt FailedEventsQueue.Arn]

  MonthEndRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      Policies:
        - PolicyName: month-end
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt MonthEndLogs.Arn
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref ApiKeySecret
              - Effect: Allow
                Action:
                  - dynamodb:GetItem
                  - dynamodb:Query
                  - dynamodb:PutItem
                  - dynamodb:ConditionCheckItem
                  - dynamodb:DeleteItem
                  - dynamodb:BatchWriteItem
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt MonthEndQueue.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt FailedEventsQueue.Arn
              - !If
                - SendsEmail
                - Effect: Allow
                  Action: ses:SendEmail
                  # Any identity, since SES also checks the recipient's while the account is in its sandbox.
                  Resource:
                    - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                    - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailConfiguration}
                  Condition:
                    StringEquals: { ses:FromAddress: !Ref EmailFrom }
                - !Ref AWS::NoValue

  AdvisorLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  MonthEndLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  MonthEndQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      # An expired message reaches no dead-letter queue, and a large sweep can outlast the default 4 days.
      MessageRetentionPeriod: 1209600
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        maxReceiveCount: 5

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  # Whole events that failed all their tries, which cannot be redriven to the month-end queue.
  FailedEventsQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  MailConfiguration:
    Type: AWS::SES::ConfigurationSet
    Condition: SendsEmail
    Properties:
      SuppressionOptions: { SuppressedReasons: [BOUNCE, COMPLAINT] }
      DeliveryOptions: { TlsPolicy: REQUIRE }

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties: { TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail }

  FailuresAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A request or a household failed, through no fault of the caller.
      Namespace: Pecule
      MetricName: Failures
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FallbackRateAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Over a fifth of the requests meant for a model were answered by the rule writer.
      Metrics:
        - { Id: rate, Expression: 100 * fallbacks / requests, ReturnData: true }
        - Id: fallbacks
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: Pecule
              MetricName: Fallbacks
              Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
            Period: 900
            Stat: Sum
        - Id: requests
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: Pecule
              MetricName: ModelRequests
              Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
            Period: 900
            Stat: Sum
      EvaluationPeriods: 1
      Threshold: 20
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  SweepFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A sweep failed, so some households may not be queued.
      Namespace: Pecule
      MetricName: SweepFailures
      Dimensions: [{ Name: service, Value: !Ref AWS::StackName }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  AdvisorCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: AdvisorFunction timed out, crashed or gave an event back.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{ Name: FunctionName, Value: !Ref AdvisorFunction }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  MonthEndCrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: MonthEndFunction timed out or crashed.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{ Name: FunctionName, Value: !Ref MonthEndFunction }]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A household's month end failed five times.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{ Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailedEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A schedule or an EventBridge event failed all its tries.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{ Name: QueueName, Value: !GetAtt FailedEventsQueue.QueueName }]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "metric", "width": 12, "properties": {"title": "Who wrote the text", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Pecule", "SourceModel", "service", "${AWS::StackName}"],
            ["Pecule", "SourceMixed", "service", "${AWS::StackName}"],
            ["Pecule", "SourceRules", "service", "${AWS::StackName}"],
            ["Pecule", "Fallbacks", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Errors by type", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            [{"id": "errors", "expression": "SEARCH('{Pecule,ErrorType,service} service=\"${AWS::StackName}\"', 'Sum')"}]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Latency, p95 (ms)", "region": "${AWS::Region}", "stat": "p95", "metrics": [
            ["Pecule", "Latency", "service", "${AWS::StackName}"],
            ["Pecule", "ModelLatency", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Tokens", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Pecule", "InputTokens", "service", "${AWS::StackName}"],
            ["Pecule", "OutputTokens", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Month end", "region": "${AWS::Region}", "stat": "Sum", "metrics": [
            ["Pecule", "HouseholdsQueued", "service", "${AWS::StackName}"],
            ["Pecule", "HouseholdsMailed", "service", "${AWS::StackName}"],
            ["Pecule", "HouseholdsAdvised", "service", "${AWS::StackName}"],
            ["Pecule", "HouseholdsUnchanged", "service", "${AWS::StackName}"],
            ["Pecule", "HouseholdsDeferred", "service", "${AWS::StackName}"],
            ["Pecule", "HouseholdsSkipped", "service", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 12, "properties": {"title": "Queues", "region": "${AWS::Region}", "stat": "Maximum", "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${MonthEndQueue.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${DeadLetterQueue.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${FailedEventsQueue.QueueName}"]]}}
        ]}

Outputs:
  ApiUrl:
    Description: For PECULE_API_URL.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  ApiKeySecretArn:
    Value: !Ref ApiKeySecret
  TableName:
    Value: !Ref Table
  MonthEndFunctionName:
    Value: !Ref MonthEndFunction
  DeadLetterQueueArn:
    Value: !GetAtt DeadLetterQueue.Arn
  AlarmTopicArn:
    Value: !Ref AlarmTopic
