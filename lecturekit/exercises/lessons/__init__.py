"""The lessons' questions. Each module `qNN_topic` lists those of lesson NN as `QUESTIONS`."""
