"""What every layer uses: errors, messages, files, threads and compiled kernels."""
