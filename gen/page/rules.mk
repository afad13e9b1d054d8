EMBEDDED += gen/page/program/page.c gen/host/wire.h $(wildcard gen/host/driver/orders.[ch])

$(BUILD)/lint/gen/page/program/page.c.tidy: TIDY_FLAGS += -Igen/host -Igen/host/driver
