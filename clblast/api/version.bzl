"""This implementation's version. The functions, the commands and the packages take it from here."""

VERSION = "0.1.0"
