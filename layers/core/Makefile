# `sam build` runs this in a copy of the folder. Lambda cannot write bytecode, so the layer ships it.
# PYENV_VERSION only matters where python3.13 is a pyenv shim.
PYTHON313 ?= env PYENV_VERSION=3.13 python3.13
TARGET = $(ARTIFACTS_DIR)/python
# botocore describes every AWS service, in 29 MB. The last three serve credentials under `sam local`.
AWS_SERVICES = cognito-idp dynamodb kms secretsmanager sesv2 sqs sts sso sso-oidc
# The largest libraries ship as bytecode alone.
SDKS = anthropic openai
COMPILE = $(PYTHON313) -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt

build-CoreLayer:
	$(PYTHON313) -m pip install --quiet --no-deps --no-compile --only-binary=:all: --python-version 3.13 \
		--platform manylinux2014_x86_64 --platform manylinux_2_28_x86_64 --target "$(TARGET)" -r requirements.txt
	cp -R pecule "$(TARGET)"
	rm -rf "$(TARGET)/bin" "$(TARGET)/pecule/cli" "$(TARGET)/pecule/mcp"
	find "$(TARGET)/botocore/data" -mindepth 1 -maxdepth 1 -type d $(AWS_SERVICES:%=! -name %) -exec rm -rf {} +
	find "$(TARGET)" -name "*.pyi" -delete
	find "$(TARGET)" -name __pycache__ -prune -exec rm -rf {} +
	$(COMPILE) -b $(SDKS:%="$(TARGET)/%")
	find $(SDKS:%="$(TARGET)/%") -name "*.py" -delete
	$(COMPILE) "$(TARGET)"
