package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// prepareHeap suits the heap to a program that allocates much and ends soon, unless the user has set it up.
func prepareHeap() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
}

// paceCollector sets when the next collection comes, and does so again after it. Most runs then need one or none.
// Once the heap is large, memory counts for more than time.
func paceCollector() {
	const leastGrowth, smallestHeap, percentWhenLarge = 64 << 20, 4 << 20, 90
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(percentWhenLarge, int(100*leastGrowth/live)))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
