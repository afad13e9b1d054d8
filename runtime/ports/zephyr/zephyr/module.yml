# Written by `morf runtime`: it makes the folder above a Zephyr module.
name: morf
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
