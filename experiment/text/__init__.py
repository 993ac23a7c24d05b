"""An experiment's text: where it is, and the stages that split, clean and select it."""
