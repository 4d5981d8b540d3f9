# As for the layer: only a makefile build keeps bytecode.
PYTHON313 ?= env PYENV_VERSION=3.13 python3.13

build-AdvisorFunction build-MonthEndFunction build-MailLinksFunction build-WebFunction:
	cp -R advisor mail_links month_end web "$(ARTIFACTS_DIR)"
	find "$(ARTIFACTS_DIR)" -name __pycache__ -prune -exec rm -rf {} +
	$(PYTHON313) -m compileall -q --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /var/task "$(ARTIFACTS_DIR)"
