"""AdvisorFunction, and what both functions share."""

import gc
import os

# A cold start makes lasting objects and next to no garbage, so the collector need not keep looking.
gc.set_threshold(100_000)
# Or pydantic reads every library's metadata, in search of plugins that the layer does not have.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
