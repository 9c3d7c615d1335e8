"""Line mode: the whole product in sentences, with no cursor movement."""
