"""Fine-tuning a Hugging Face sequence-to-sequence model, through transformers and PEFT."""
