"""The statistics: numbers only, with no drawing and no widgets."""
