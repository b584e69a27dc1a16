"""The one reader of corpora and tables. Any source becomes batches of text columns."""
