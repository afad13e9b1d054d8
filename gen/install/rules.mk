# make install | uninstall [PREFIX=/usr/local] [DESTDIR=], make dist, make deb
PACKAGING_PACKAGES := git dpkg-dev

PREFIX ?= /usr/local
# Through the environment, so that any character in them stays text.
install uninstall: export INSTALL_ROOT = $(value DESTDIR)$(value PREFIX)
install uninstall: export INSTALL_PREFIX = $(value PREFIX)

.PHONY: install uninstall dist deb
install: $(BUILD)/morf $(BUILD)/libmorf.a
install uninstall:
	@sh gen/install/install.sh $@ $(BUILD) $(VERSION)

DIST := morf-$(VERSION)
dist:
	@mkdir -p $(BUILD)
	sh gen/install/dist.sh $(DIST) $(BUILD)/$(DIST).tar.gz

deb: $(BUILD)/morf $(BUILD)/libmorf.a
	sh gen/install/deb.sh $(BUILD) $(VERSION)
