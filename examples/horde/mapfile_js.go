package horde

// convertMap leaves a file as it is, so a match created in a browser takes only Moving AI maps.
func convertMap(file []byte) ([]byte, error) { return file, nil }
