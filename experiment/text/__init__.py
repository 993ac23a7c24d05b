"""An experiment's text: where it is, and the stages that mix, split and prepare it."""
