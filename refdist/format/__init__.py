"""The reference document and its one loader."""
