# make        builds build/hello
# make run    runs it
# make test   runs the script's tests
# make play   shows the script in a window, and reloads it on every save

MORF ?= morf
CFLAGS ?= -O2 -Wall -Wextra

.PHONY: all run test play clean
all: build/hello

run: build/hello
	build/hello build/hello.ppm

test play:
	$(MORF) $@ hello.morf

clean:
	rm -rf build

build/hello: main.c build/hello.c build/libmorf.a
	$(CC) $(CFLAGS) -Ibuild -Ibuild/runtime main.c build/hello.c build/libmorf.a $(LDFLAGS) -o $@

# The depfile adds the files that the script includes, and its art.
build/hello.c: hello.morf
	$(MORF) compile hello.morf -o build --depfile build/hello.d
-include build/hello.d

build/libmorf.a:
	$(MORF) runtime -o build/runtime
	cd build/runtime && $(CC) $(CFLAGS) -c *.c
	$(AR) rcs $@ build/runtime/*.o
