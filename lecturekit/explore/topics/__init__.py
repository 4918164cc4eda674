"""The course's explorers, one module for each lesson. A public function here is `lk.explore.NAME`."""
