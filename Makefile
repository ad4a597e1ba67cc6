# make demo      build, plan an example, and draw it
# make test      the C++ and Python tests
# make web       the browser app, build/gridtour.html (make test-web drives it in two browsers)
# make test-core build gridtour::core in a project outside the checkout, and run it
# make lint      formatting, clang-tidy, ruff, mypy, Biome and TypeScript (make format mends the formatting)
# make keys      rewrite the job schema and Python's typed keywords from the table of keys
# make sanitize  the C++ tests under AddressSanitizer and UndefinedBehaviorSanitizer
# make sanitize-threads  those with Thread or Workers in their name, under ThreadSanitizer
# make bench     time, memory and gap; ARGS=--help lists the choices
# make wheel     a self-contained Python wheel, in dist/ (make test-install tries it)
# make fuzz      fuzz the file readers; ARGS go to fuzz/run
#
# Each installs the Debian packages that it lacks.

BUILD_PACKAGES := g++ cmake ninja-build pkg-config libcli11-dev libfmt-dev nlohmann-json3-dev \
	libyaml-cpp-dev libcsv-dev libpng-dev coinor-libclp-dev libxlsxwriter-dev libpugixml-dev \
	libzip-dev zlib1g-dev libzstd-dev libstb-dev
PYTHON_PACKAGES := $(shell python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv) \
	$(shell command -v python3-config >/dev/null || echo python3-dev)
# Ubuntu's package only installs a snap, which fails in a container, so there it is left to the user.
BROWSER_PACKAGES := $(shell (command -v chromium || command -v chromium-browser || \
	command -v google-chrome || grep -s '^ID.*ubuntu' /etc/os-release) >/dev/null || echo chromium)
TEST_PACKAGES := libgtest-dev $(PYTHON_PACKAGES)
LINT_PACKAGES := clang-format clang-tidy
FUZZ_PACKAGES := clang libclang-rt-dev

CPP_FILES = $(shell find $(wildcard include src tests fuzz bench python examples web) -name '*.[ch]pp')
TYPED_PYTHON_FILES = $(shell find $(wildcard bench examples fuzz python scripts web) -name '*.py')
VENV := .venv/.installed

.PHONY: build demo test test-cpp test-python test-core test-build lint lint-cpp lint-python format keys \
	sanitize sanitize-threads bench fuzz test-packages test-configuration all-packages clean

build:
	@scripts/need $(BUILD_PACKAGES)
	cmake --preset release
	cmake --build build --target gridtour_command

demo: build
	build/gridtour solve examples/demo.txt -o build/demo.svg -o build/demo.html
	@echo "The picture is build/demo.svg, and the replay build/demo.html."

# Once all is built, the two run side by side.
test: test-build
	@$(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,--jobs=2) \
		--output-sync=target --old-file=test-build test-cpp test-python

test-cpp: test-build
	build/gridtour_tests --gtest_brief=1

test-python: test-build $(VENV)
	@scripts/need $(BROWSER_PACKAGES)
	.venv/bin/pytest $(ARGS)

test-core: test-packages $(VENV)
	.venv/bin/pytest tests/install/embedded_core.py

test-build: test-configuration
	cmake --build build

test-configuration: test-packages $(VENV)
	cmake --preset release -DGRIDTOUR_TESTS=ON -DGRIDTOUR_PYTHON=ON \
		-DPython_EXECUTABLE="$(CURDIR)/.venv/bin/python"

sanitize: test-packages
	cmake --preset sanitize
	cmake --build build-sanitize
	build-sanitize/gridtour_tests --gtest_brief=1

# g++ 12's ThreadSanitizer cannot start where addresses are widely randomised. Containers may forbid
# turning that off.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

sanitize-threads: test-packages
	cmake --preset sanitize-threads
	cmake --build build-sanitize-threads
	TSAN_OPTIONS=halt_on_error=1 $(FIXED_ADDRESSES) build-sanitize-threads/gridtour_tests \
		--gtest_brief=1 --gtest_filter='*Thread*:*Workers*'

lint: lint-cpp lint-python lint-js

lint-cpp: test-configuration
	@scripts/need $(LINT_PACKAGES)
	@clang-format --dry-run --Werror $(CPP_FILES)
	scripts/tidy

lint-python: $(VENV)
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy $(TYPED_PYTHON_FILES)

format: $(VENV)
	@scripts/need clang-format
	@clang-format -i $(CPP_FILES)
	.venv/bin/ruff format
	if [ -d node_modules ]; then $(WITH_WEB_TOOLS) npx biome format --write; fi

keys: test-configuration
	cmake --build build --target _core
	PYTHONPATH=build/python .venv/bin/python scripts/keys.py

bench: build
	@scripts/need $(PYTHON_PACKAGES)
	python3 bench/run.py $(ARGS)

fuzz:
	@scripts/need $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	fuzz/run $(ARGS)

$(VENV): requirements-dev.txt | test-packages
	python3 -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@

test-packages:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)

all-packages:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BROWSER_PACKAGES) $(LINT_PACKAGES) \
		$(FUZZ_PACKAGES) $(WEB_PACKAGES) $(FIREFOX_PACKAGES)

clean:
	rm -rf build build-sanitize build-sanitize-threads build-fuzz build-wheel build-wheel-tools \
		build-web $(WEB_TOOLS) node_modules dist .venv

include python/python.mk
include web/web.mk
