package deep

import "os"

func Mood() string {
	return os.Getenv("MOOD")
}
