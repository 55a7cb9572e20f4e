-- For wrk: posts each line of a file in turn, over and over, and times the first two passes.
local ffi = require("ffi")
ffi.cdef("int clock_gettime(int clock, long* time);")
local MONOTONIC, time = 1, ffi.new("long[2]")
local requests, sent, answered, thread, began = {}, 0, 0

local function now()
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time[0]) + tonumber(time[1]) / 1e9
end

function setup(only)
  thread = only
end

function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
  end
  began = now()
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function response()
  answered = answered + 1
  if answered == #requests then first = now() - began end
  if answered == 2 * #requests then second = now() - began - first end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3,
    latency:percentile(99) / 1e3, failed, thread:get("first") or "nan", thread:get("second") or "nan")
end
