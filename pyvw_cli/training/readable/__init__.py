"""Reading a model: --readable_model, --invert_hash and --audit."""
