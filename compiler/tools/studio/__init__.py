"""The studio: a local web page for writing cards, as a thin shell over the compiler."""
