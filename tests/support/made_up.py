"""Model-written pairs of Spanish and a made-up language, in which ' and + are letters."""

from itertools import product

_WHO = {"Ella": "Ye'", "El niño": "T+ri", "Mi hermana": "Ne'iwa", "Un hombre": "Uk+'"}
_DOES = {"no tiene": "kaxei+", "ya compró": "nanai'", "nos trae": "tat+ri", "se come": "kwa+ye"}
_WHAT = {"la sal": "'una", "los huevos": "tawar+", "una piña": "m+k+", "su maíz": "ik+"}
_WHERE = {"en el río": "ha+tsie", "con todos": "nai'+", "para las niñas": "nunuts+"}

_PARTS = list(product(_WHO, _DOES, _WHAT, _WHERE))
SPANISH = [f"{' '.join(parts)}." for parts in _PARTS]
WORDS = [f"{_WHO[a]} {_WHERE[d]} {_WHAT[c]} {_DOES[b]}." for a, b, c, d in _PARTS]
