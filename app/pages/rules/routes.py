"""What the studio asks of the server besides Streamlit."""

from pathlib import Path

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

ROUTES = [Mount("/studio", StaticFiles(directory=Path(__file__).with_name("web")))]
