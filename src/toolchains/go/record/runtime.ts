/**
 * The Go code that probes call. It is no package of its own, since vet fails on one whose folder is only in an overlay.
 * Each package gets a copy, and the linker gives all the copies one state.
 */

/** Names the folder in which each test binary writes its log, or the file that one adds to. */
export const LOG_VARIABLE = 'TESTWORTH_GO_RECORD';
/** Beside each log, the one of the files that were opened. */
export const OPENED_ENDING = '.opened';

/** It imports no package that has an `init`, so packages start in their usual order. */
export const PROBE_SUPPORT = `
import _ "unsafe"

//go:linkname _twState testworth.state
var _twState struct {
	files []string
	hits  [][]byte
	tell  func(event string)
	calls int
}

//go:norace
func _twHit(hit *byte) { *hit = 1 }

func _twWatch(file string, hits []byte) int {
	_twState.files = append(_twState.files, file)
	_twState.hits = append(_twState.hits, hits)
	_twHit(&hits[0])
	return 0
}

//go:norace
func _twTell(event string) {
	if _twState.tell != nil {
		_twState.tell(event)
	}
}

//go:norace
func _twSpan(name string) func() {
	_twState.calls = 0
	_twTell("begin " + name)
	return func() { _twTell("end " + name) }
}

// What runs once is shared. Logging each call of a hot one would be slow, so then all that the test runs is.
//go:norace
func _twCaching() bool {
	calls := _twState.calls + 1
	_twState.calls = calls
	if calls < 200 {
		_twTell("begin *")
	} else if calls == 200 {
		_twTell("share")
	}
	return calls < 200
}

func _twCached(hasBegun bool) {
	if hasBegun {
		_twTell("end *")
	}
}

// The first clean-up runs last, after every subtest.
func _twTest(t interface {
	Name() string
	Cleanup(func())
}) {
	if t.Name() != "" {
		t.Cleanup(_twSpan(t.Name()))
	}
}

func _twExit(code int) int {
	_twTell("exit")
	return code
}
`;

/** The page faults of the children that were waited for, whichever library started them. */
const CHILD_CHECK = `
		var usage _twSyscall.Rusage
		if _twSyscall.Getrusage(-1, &usage) == nil && int64(usage.Minflt) != faults {
			faults = int64(usage.Minflt)
			out = append(out, "child\\n"...)
		}`;

/** For each test binary. Before each event, it logs and clears what ran since the last one. */
export function logWriter(system: string): string {
  return `
import (
	_twFlag "flag"
	_twOs "os"
	_twStrconv "strconv"
	_twSync "sync"
	_twSyscall "syscall"
	_twTesting "testing"
)

//go:norace
func _twTake(out []byte) []byte {
	for file, hits := range _twState.hits {
		before := len(out)
		for index := range hits {
			if hits[index] != 0 {
				hits[index] = 0
				if len(out) == before {
					out = append(out, "hit "...)
				}
				out = append(_twStrconv.AppendInt(out, int64(index), 10), ',')
			}
		}
		if len(out) > before {
			out = append(append(append(out, ' '), _twState.files[file]...), '\\n')
		}
	}
	return out
}

var _twLogName = _twStart()

// The testing package then logs each file that is opened, and each variable that is asked for.
func init() {
	if _twLogName != "" {
		_twTesting.Init()
		_twFlag.Set("test.testlogfile", _twLogName+"${OPENED_ENDING}")
	}
}

//go:norace
func _twStart() string {
	folder, _ := _twSyscall.Getenv("${LOG_VARIABLE}")
	if folder == "" {
		return ""
	}
	// A binary that starts itself again is a child like any other.
	_twSyscall.Unsetenv("${LOG_VARIABLE}")
	log, err := _twOs.OpenFile(folder, _twOs.O_WRONLY|_twOs.O_APPEND, 0)
	if err != nil {
		log, err = _twOs.CreateTemp(folder, "log")
	}
	if err != nil {
		return ""
	}
	var lock _twSync.Mutex
	var out []byte
	var faults int64
	_ = faults
	_twState.tell = func(event string) {
		lock.Lock()
		defer lock.Unlock()
		out = _twTake(out[:0])${/^(?:linux|darwin|\w+bsd)$/.test(system) ? CHILD_CHECK : ''}
		out = append(append(out, event...), '\\n')
		log.Write(out)
		_twOs.Getenv("${LOG_VARIABLE} " + event)
	}
	return log.Name()
}
`;
}
