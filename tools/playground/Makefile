# Builds the playground into $(OUT). scripts/playground runs this.
OUT ?= ../../build/playground
WASM = clang++-19 --target=wasm32-wasi -msimd128 -fno-exceptions -fno-rtti
COMPILE = $(WASM) -std=c++20 -I ../../include -DEDDY_COMPILED -DEDDY_COMPILED_GRAPH -DEDDY_STRICT_MATH -MMD -MP -c \
	-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
ESBUILD = node_modules/.bin/esbuild --bundle --format=esm --log-level=warning

library = $(foreach part,1 2 3 4 5 6 7 8,$(OUT)/library/kernels$(part).o) $(foreach part,1 2 3 4 5 6,$(OUT)/library/graph$(part).o)
own = $(foreach name,exports description shorthand text,$(OUT)/own/$(name).o)
installed = node_modules/.package-lock.json
vpath %.cpp module ../common

.PHONY: site page checked types lint tests
.DELETE_ON_ERROR:
site: $(OUT)/site/eddy.wasm page
checked: site types lint tests
$(library) $(own): Makefile

# All but the kernels runs once for each edit. Without __OPTIMIZE__ eddy forces no inlining, so that code is a third of
# the size. The kernels would be up to six times as slow that way.
SMALL = -Oz -U__OPTIMIZE__
$(OUT)/library/graph%.o:
	mkdir -p $(@D)
	echo '#include <eddy/graph/compiled.hpp>' | $(COMPILE) $(SMALL) -DEDDY_COMPILED_PART=$* -x c++ - -o $@

$(OUT)/library/kernels%.o:
	mkdir -p $(@D)
	echo '#include <eddy/compiled.hpp>' | $(COMPILE) -Os -DEDDY_COMPILED_PART=$* -x c++ - -o $@

$(OUT)/own/%.o: %.cpp
	mkdir -p $(@D)
	$(COMPILE) $(SMALL) $< -o $@

# The kernels come first, so that the linker keeps their faster copies of the standard library's templates.
$(OUT)/site/eddy.wasm: $(library) $(own)
	mkdir -p $(@D)
	$(WASM) -mexec-model=reactor -s -Wl,--compress-relocations,--stack-first,-z,stack-size=8388608,--export=malloc,--export=free \
		$(library) $(own) -o $@

$(installed): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

page: $(installed)
	$(ESBUILD) --minify --loader:.eddy=text --loader:.html=copy --entry-names=[name] --outdir=$(OUT)/site \
		page/index.html page/main.tsx page/worker/worker.ts

types: $(installed)
	node_modules/.bin/tsc

lint: $(installed)
	node_modules/.bin/eslint --max-warnings 0 .
	cd ../../tests && "$(CURDIR)/node_modules/.bin/eslint" --max-warnings 0 --config "$(CURDIR)/eslint.config.js" '**/*.mjs'

tests: $(installed) $(OUT)/tests/oracle
	$(ESBUILD) --platform=node --packages=external --loader:.eddy=text --out-extension:.js=.mjs --outdir=$(OUT)/tests \
		tests/*.test.ts
	ln -sfn "$$PWD/node_modules" $(OUT)/tests/node_modules

$(OUT)/tests/oracle: tests/oracle.cpp
	mkdir -p $(@D)
	g++ -std=c++20 -I ../../include -MMD -MP $< -o $@

$(OUT)/%.d: ;
-include $(library:.o=.d) $(own:.o=.d) $(OUT)/tests/oracle.d
