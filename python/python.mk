# make wheel         a self-contained manylinux wheel, in dist/
# make test-install  install that wheel, and the last commit by its git URL, in new environments

.PHONY: wheel test-install

# Not in .venv, whose packages need a later Python than the wheel does.
WHEEL_BIN := build-wheel-tools/bin
WHEEL_TOOLS := build-wheel-tools/.installed

wheel: $(WHEEL_TOOLS)
	rm -rf dist build-wheel/plain build-wheel/repaired
	$(WHEEL_BIN)/pip wheel --disable-pip-version-check --no-deps --wheel-dir build-wheel/plain .
	PATH="$(CURDIR)/$(WHEEL_BIN):$$PATH" \
		auditwheel repair --wheel-dir build-wheel/repaired build-wheel/plain/*.whl
	$(WHEEL_BIN)/python python/add_licences.py build-wheel/repaired/*.whl
	mv build-wheel/repaired dist

test-install: test-core wheel $(VENV)
	.venv/bin/pytest tests/install/pip_installs.py $(ARGS)

$(WHEEL_TOOLS): python/requirements-wheel.txt requirements-dev.txt | test-packages
	python3 -m venv build-wheel-tools
	$(WHEEL_BIN)/pip install --quiet --disable-pip-version-check -r $< -c requirements-dev.txt
	@touch $@
