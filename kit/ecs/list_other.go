//go:build !amd64 || purego

package ecs

func list(to *rowList, words bitset, first Row) int { return listPortable(to, words, first) }
