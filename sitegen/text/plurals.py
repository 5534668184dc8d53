"""The English plurals of lectures that stemmers and dictionaries leave apart from their singulars."""

ENGLISH_SINGULARS = {
    "analyses": "analysis", "appendices": "appendix", "axes": "axis", "bacteria": "bacterium",
    "children": "child", "corpora": "corpus", "crises": "crisis", "criteria": "criterion", "feet": "foot",
    "formulae": "formula", "fungi": "fungus", "halves": "half", "hypotheses": "hypothesis",
    "indices": "index", "leaves": "leaf", "lives": "life", "loci": "locus", "matrices": "matrix",
    "maxima": "maximum", "men": "man", "mice": "mouse", "minima": "minimum", "mitochondria": "mitochondrion",
    "nuclei": "nucleus", "optima": "optimum", "parentheses": "parenthesis", "phenomena": "phenomenon",
    "quanta": "quantum", "radii": "radius", "spectra": "spectrum", "stimuli": "stimulus", "teeth": "tooth",
    "theses": "thesis", "vertices": "vertex", "women": "woman",
}  # fmt: skip
