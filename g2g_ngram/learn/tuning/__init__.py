"""The score's weights and the model's size."""
