// Package framelog holds runs of frames or entries in memory, and codes them to be sent.
package framelog
