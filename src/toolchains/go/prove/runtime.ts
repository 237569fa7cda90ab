/** The Go code that switches call. Each package gets a copy, beside that of the recorder's. */
import { LOG_VARIABLE } from '../record/runtime.js';

/** The sites that are on, each between commas. It is empty in the survey. */
export const BREAKS_VARIABLE = 'TESTWORTH_GO_BREAKS';
/** The file that hits are added to. */
export const HITS_VARIABLE = 'TESTWORTH_GO_HITS';
/** In milliseconds, how long a break may be run over and over. */
export const PATIENCE_VARIABLE = 'TESTWORTH_GO_PATIENCE';
/** The name that the log gives to the sites, whose numbers run through all packages, is this and the package's first. */
export const SITES = '#';
export const ENDLESS = 'endless';
/** Takes a pointer or a slice, and gives it back. Where it leads to a string, that is no longer empty. */
export const FILLED = '_twFilled';

/** Fewer hits than this are no endless loop, however slow the machine is. */
const MANY_HITS = 50_000;
/** A child process has no end to log at. It logs each site so often, and then as one that all tests share. */
const CHILD_HITS = 20;

/**
 * The package's sites are those above `base`. A process that has lost its variables logs to `strayLog`.
 * The file must sort first, or the package's variables would wait for these and start in another order.
 */
export function switchSupport(base: number, count: number, strayLog: string): string {
  return `
import (
	_twReflect "reflect"
	_twStrconv "strconv"
	_twStrings "strings"
	_twSyscall "syscall"
	_twTime "time"
)

var _twSites, _twIsOff [${count + 1}]byte
var _twCounts [${count + 1}]int
var _twSince _twTime.Time
var _twBreaks, _ = _twSyscall.Getenv("${BREAKS_VARIABLE}")
var _twHits, _ = _twSyscall.Getenv("${HITS_VARIABLE}")
var _twPatience, _ = _twSyscall.Getenv("${PATIENCE_VARIABLE}")
var _twRecorded, _ = _twSyscall.Getenv("${LOG_VARIABLE}")
var _ = _twWatch("${SITES}${base}", _twSites[:])

//go:norace
func _twOn(site int) int {
	_twSites[site] = 1
	if _twIsOff[site] != 0 {
		return 0
	}
	return _twLookUp(site)
}

func ${FILLED}(holder interface{}) interface{} {
	value := _twReflect.ValueOf(holder)
	if value.Kind() == _twReflect.Slice {
		value = value.Index(0)
	} else {
		value = value.Elem()
	}
	if value.Kind() == _twReflect.String {
		value.SetString("testworth")
	}
	return holder
}

// Each system has its own type of handle, and all give -1 for none.
func _twLog(text string) {
	path := _twHits
	if path == "" {
		path = ${JSON.stringify(strayLog)}
	}
	if log, _ := _twSyscall.Open(path, _twSyscall.O_WRONLY|_twSyscall.O_APPEND, 0); log+1 != 0 {
		_twSyscall.Write(log, []byte(text))
		_twSyscall.Close(log)
	}
}

func _twHitLine(site int) string {
	return "hit " + _twStrconv.Itoa(site) + ", ${SITES}${base}\\n"
}

//go:norace
func _twLookUp(site int) int {
	count := _twCounts[site]
	if _twBreaks == "" {
		_twCounts[site]++
		if _twRecorded != "" || _twState.tell != nil {
			_twIsOff[site] = 1
		} else if count < ${CHILD_HITS} {
			_twLog(_twHitLine(site))
		} else {
			_twIsOff[site] = 1
			_twLog("begin *\\n" + _twHitLine(site) + "end *\\n")
		}
		return 0
	}
	if count == 0 {
		if !_twStrings.Contains(_twBreaks, ","+_twStrconv.Itoa(${base}+site)+",") {
			_twIsOff[site] = 1
			return 0
		}
		_twSince = _twTime.Now()
		_twLog(_twHitLine(site))
	}
	_twCounts[site] = count + 1
	if count > ${MANY_HITS} && count%1024 == 0 {
		patience, _ := _twStrconv.Atoi(_twPatience)
		if _twTime.Since(_twSince) > _twTime.Duration(patience)*_twTime.Millisecond {
			_twLog("${ENDLESS}\\n")
			_twSyscall.Exit(3)
		}
	}
	return 1
}
`;
}
