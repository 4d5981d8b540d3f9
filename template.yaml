AWSTemplateFormatVersion: "2010-09-09"
# Alone, SAM does not see a parameter's new value, and would leave the advisor's alias on the old version.
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Description: Pécule, a financial adviser in which code computes every figure and a model only words them.

Parameters:
  AiProvider:
    Type: String
    Default: anthropic
    AllowedValues: [anthropic, bedrock, rules, ollama, gemini, groq, openrouter, openai]
  AiModel:
    Type: String
    Default: ""
    Description: Empty for the provider's default.
  AnthropicWorkspaceId:
    Type: String
    Default: ""
    AllowedPattern: ^[A-Za-z0-9_-]*$
    Description: For a key that belongs to an organisation, not to one workspace.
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
  ConfirmAddresses:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether an address must be confirmed, by a link mailed to it, before it gets a report.
  App:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether to serve the household's app, to people who were invited.
  PublicUrl:
    Type: String
    Default: ""
    AllowedPattern: ^$|^https://[a-z0-9.-]+$
    Description: Your own domain for the app and the e-mails' links, once it is mapped to PublicApiId.
  EnableBankingAppId:
    Type: String
    Default: ""
    Description: Your Enable Banking application. Empty syncs no bank.
  EventSource:
    Type: String
    Default: pecule
    MinLength: 1
    Description: The source of the default bus's events that this stack takes. Give a second stack its own.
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

Rules:
  OpenRouterNeedsAModel:
    RuleCondition: !Equals [!Ref AiProvider, openrouter]
    Assertions:
      - Assert: !Not [!Equals [!Ref AiModel, ""]]
        AssertDescription: OpenRouter has no default model, so AiModel is needed.

Conditions:
  UsesBedrock: !Equals [!Ref AiProvider, bedrock]
  HasApp: !Equals [!Ref App, "true"]
  HasPublicApi: !Or [!Condition HasApp, !Condition SendsEmail]
  HasOwnDomain: !Not [!Equals [!Ref PublicUrl, ""]]
  SyncsBanks: !Not [!Equals [!Ref EnableBankingAppId, ""]]
  SyncsBanksOrUsesBedrock: !Or [!Condition SyncsBanks, !Condition UsesBedrock]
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
        ANTHROPIC_WORKSPACE_ID: !Ref AnthropicWorkspaceId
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
        EMAIL_FROM: !Ref EmailFrom
        CONFIRM_ADDRESSES: !Ref ConfirmAddresses
        APP_URL: !If [HasApp, !If [HasOwnDomain, !Ref PublicUrl, !GetAtt PublicApi.ApiEndpoint], ""]
        MAIL_LINKS_URL: !If
          - SendsEmail
          - !If [HasOwnDomain, !Sub "${PublicUrl}/courriel", !Sub "${PublicApi.ApiEndpoint}/courriel"]
          - ""
        USER_POOL_ID: !If [HasApp, !Ref UserPool, ""]
        CONSENT_KEY_ID: !If [SyncsBanks, !Ref ConsentKey, ""]
        ENABLE_BANKING_APP_ID: !Ref EnableBankingAppId
        ENABLE_BANKING_SECRET_ID: !If [SyncsBanks, !Ref BankKeySecret, ""]
        ENABLE_BANKING_REDIRECT_URL: !If
          - HasApp
          - !If [HasOwnDomain, !Sub "${PublicUrl}/banque/retour", !Sub "${PublicApi.ApiEndpoint}/banque/retour"]
          - ""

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

  BankKeySecret:
    Type: AWS::SecretsManager::Secret
    Condition: SyncsBanks
    Properties:
      Description: The Enable Banking application's private key, as PEM.

  # Kept with the table, whose bank consents only it opens.
  ConsentKey:
    Type: AWS::KMS::Key
    Condition: SyncsBanks
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Description: Encrypts the households' bank consents.
      EnableKeyRotation: true
      Tags: [{ Key: pecule-consents, Value: !Ref AWS::StackId }]

  # Not RetainExceptOnCreate, which AWS::LanguageExtensions is reported to refuse.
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
      TimeToLiveSpecification: { AttributeName: expires_at, Enabled: true }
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
        # SAM turns no other name than proxy into a wildcard of the function's permission.
        HouseholdParts:
          Type: HttpApi
          Properties: { ApiId: !Ref Api, Method: ANY, Path: "/households/{id}/{proxy+}" }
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
              source: [!Ref EventSource]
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

  # Not SAM's HttpApi, which would depend on functions that need its address.
  PublicApi:
    Type: AWS::ApiGatewayV2::Api
    Condition: HasPublicApi
    Properties:
      Name: !Sub ${AWS::StackName}-public
      ProtocolType: HTTP

  PublicStage:
    Type: AWS::ApiGatewayV2::Stage
    Condition: HasPublicApi
    Properties:
      ApiId: !Ref PublicApi
      StageName: $default
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: 50
        ThrottlingBurstLimit: 100

  MailLinksFunction:
    Type: AWS::Serverless::Function
    Condition: SendsEmail
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: mail_links.handler.lambda_handler
      Timeout: 15
      LoggingConfig: { LogGroup: !Ref MailLinksLogs }
      Role: !GetAtt MailLinksRole.Arn

  MailLinksIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: SendsEmail
    Properties:
      ApiId: !Ref PublicApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt MailLinksFunction.Arn
      PayloadFormatVersion: "2.0"

  MailLinksRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: SendsEmail
    Properties:
      ApiId: !Ref PublicApi
      RouteKey: ANY /courriel/{link+}
      Target: !Sub integrations/${MailLinksIntegration}

  MailLinksPermission:
    Type: AWS::Lambda::Permission
    Condition: SendsEmail
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref MailLinksFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${PublicApi}/*

  MailLinksLogs:
    Type: AWS::Logs::LogGroup
    Condition: SendsEmail
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  WebFunction:
    Type: AWS::Serverless::Function
    Condition: HasApp
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions
      Handler: web.handler.lambda_handler
      Timeout: 29
      # A whole vCPU, for imports.
      MemorySize: 1769
      LoggingConfig: { LogGroup: !Ref WebLogs }
      Role: !GetAtt WebRole.Arn
      Environment:
        Variables:
          OIDC_ISSUER: !GetAtt UserPool.ProviderURL
          OIDC_CLIENT_ID: !Ref UserPoolClient

  WebIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Condition: HasApp
    Properties:
      ApiId: !Ref PublicApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !GetAtt WebFunction.Arn
      PayloadFormatVersion: "2.0"

  WebRoute:
    Type: AWS::ApiGatewayV2::Route
    Condition: HasApp
    Properties:
      ApiId: !Ref PublicApi
      RouteKey: $default
      Target: !Sub integrations/${WebIntegration}

  WebPermission:
    Type: AWS::Lambda::Permission
    Condition: HasApp
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref WebFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${PublicApi}/*

  WebLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasApp
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  UserPool:
    Type: AWS::Cognito::UserPool
    Condition: HasApp
    Properties:
      # Managed login needs more than the Lite plan.
      UserPoolTier: ESSENTIALS
      UsernameAttributes: [email]
      UsernameConfiguration: { CaseSensitive: false }
      Schema:
        - { Name: household, AttributeDataType: String, Mutable: false }
      Policies:
        PasswordPolicy: { MinimumLength: 12, TemporaryPasswordValidityDays: 7 }
      AccountRecoverySetting:
        RecoveryMechanisms: [{ Name: verified_email, Priority: 1 }]
      VerificationMessageTemplate:
        EmailSubject: Votre code Pécule
        EmailMessage: "Voici votre code pour choisir un nouveau mot de passe : {####}"
      AdminCreateUserConfig:
        AllowAdminCreateUserOnly: true
        InviteMessageTemplate:
          EmailSubject: Votre invitation à Pécule
          EmailMessage: !Sub
            - >-
              <p>Votre accès à Pécule est prêt : <a href="${Address}">${Address}</a></p>
              <p>Identifiant : {username}</p>
              <p>Mot de passe provisoire, valable sept jours : {####}</p>
            - Address: !If [HasOwnDomain, !Ref PublicUrl, !GetAtt PublicApi.ApiEndpoint]

  UserPoolDomain:
    Type: AWS::Cognito::UserPoolDomain
    Condition: HasApp
    Properties:
      UserPoolId: !Ref UserPool
      Domain: !Sub pecule-${PublicApi}
      ManagedLoginVersion: 2

  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: HasApp
    Properties:
      UserPoolId: !Ref UserPool
      SupportedIdentityProviders: [COGNITO]
      # Cognito has refused clients that lack the second.
      ExplicitAuthFlows: [ALLOW_USER_SRP_AUTH, ALLOW_REFRESH_TOKEN_AUTH]
      AllowedOAuthFlowsUserPoolClient: true
      AllowedOAuthFlows: [code]
      AllowedOAuthScopes: [openid]
      PreventUserExistenceErrors: ENABLED
      # Left empty, it would let a user change every attribute.
      WriteAttributes: [locale]
      CallbackURLs:
        - !If [HasOwnDomain, !Sub "${PublicUrl}/connexion/retour", !Sub "${PublicApi.ApiEndpoint}/connexion/retour"]
      LogoutURLs:
        - !If [HasOwnDomain, !Sub "${PublicUrl}/au-revoir", !Sub "${PublicApi.ApiEndpoint}/au-revoir"]

  # Without a style, managed login shows no page.
  LoginStyle:
    Type: AWS::Cognito::ManagedLoginBranding
    Condition: HasApp
    Properties:
      UserPoolId: !Ref UserPool
      ClientId: !Ref UserPoolClient
      UseCognitoProvidedValues: true

  MailLinksRole:
    Type: AWS::IAM::Role
    Condition: SendsEmail
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      Policies:
        - PolicyName: mail-links
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt MailLinksLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:ConditionCheckItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: !GetAtt MonthEndQueue.Arn

  WebRole:
    Type: AWS::IAM::Role
    Condition: HasApp
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Action: sts:AssumeRole, Principal: { Service: lambda.amazonaws.com } }
      Policies:
        - PolicyName: web
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt WebLogs.Arn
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
                Action: sqs:SendMessage
                Resource: !GetAtt MonthEndQueue.Arn
              - Effect: Allow
                Action: [cognito-idp:AdminGetUser, cognito-idp:AdminDeleteUser]
                Resource: !GetAtt UserPool.Arn

  BanksAndBedrockPolicy:
    Type: AWS::IAM::Policy
    Condition: SyncsBanksOrUsesBedrock
    Properties:
      PolicyName: banks-and-bedrock
      Roles: [!Ref AdvisorRole, !Ref MonthEndRole, !If [HasApp, !Ref WebRole, !Ref AWS::NoValue]]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - !If
            - SyncsBanks
            - Effect: Allow
              Action: [kms:GenerateDataKey, kms:Decrypt]
              Resource: !GetAtt ConsentKey.Arn
            - !Ref AWS::NoValue
          # Turning sync off and on makes a new key, and the earlier one still opens its consents.
          - !If
            - SyncsBanks
            - Effect: Allow
              Action: kms:Decrypt
              Resource: !Sub arn:${AWS::Partition}:kms:${AWS::Region}:${AWS::AccountId}:key/*
              Condition:
                StringEquals: { aws:ResourceTag/pecule-consents: !Ref AWS::StackId }
            - !Ref AWS::NoValue
          - !If
            - SyncsBanks
            - Effect: Allow
              Action: secretsmanager:GetSecretValue
              Resource: !Ref BankKeySecret
            - !Ref AWS::NoValue
          - !If
            - UsesBedrock
            - Effect: Allow
              Action: bedrock:InvokeModel
              # The profile, and the model in whichever region the profile sends the request to.
              Resource:
                - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:inference-profile/*anthropic.*
                - !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/anthropic.*
            - !Ref AWS::NoValue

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
                  - dynamodb:UpdateItem
                  - dynamodb:ConditionCheckItem
                  - dynamodb:DeleteItem
                  - dynamodb:BatchWriteItem
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: sqs:SendMessage
                Resource: [!GetAtt MonthEndQueue.Arn, !GetAtt FailedEventsQueue.Arn]
              - !If
                - HasApp
                - Effect: Allow
                  Action: [cognito-idp:AdminCreateUser, cognito-idp:AdminGetUser, cognito-idp:AdminDeleteUser]
                  Resource: !GetAtt UserPool.Arn
                - !Ref AWS::NoValue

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
                  - dynamodb:UpdateItem
                  - dynamodb:ConditionCheckItem
                  - dynamodb:DeleteItem
                  - dynamodb:BatchWriteItem
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action:
                  - sqs:SendMessage
                  - sqs:ReceiveMessage
                  - sqs:DeleteMessage
                  - sqs:GetQueueAttributes
                  - sqs:ChangeMessageVisibility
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

  PublicApiAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasPublicApi
    Properties:
      AlarmDescription: The app or an e-mail's link failed, timed out or crashed.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{ Name: ApiId, Value: !Ref PublicApi }]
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
      AlarmDescription: A household's month end failed five times, or its bank could not be read for a day.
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
            ["Pecule", "HouseholdsAwaitingBank", "service", "${AWS::StackName}"],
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
  AppUrl:
    Condition: HasApp
    Value: !If [HasOwnDomain, !Ref PublicUrl, !GetAtt PublicApi.ApiEndpoint]
  PublicApiId:
    Condition: HasPublicApi
    Value: !Ref PublicApi
  BankKeySecretArn:
    Condition: SyncsBanks
    Value: !Ref BankKeySecret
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
