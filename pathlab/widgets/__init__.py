"""Things to play with: ipywidgets around one small board. No algorithm lives here."""
