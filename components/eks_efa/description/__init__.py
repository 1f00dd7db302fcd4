"""The description of a cluster: what its outputs hold, and all that `job` and `verify` know of it.

`plan.describe` writes it through these classes, and `read_outputs` reads it back through them.
"""

import lazy_loader

# The names in __init__.pyi are loaded on first use, as `plan` needs few of the models.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
