"""SRT, WebVTT and ASS. Numbers, timings, tags and line breaks stay exactly as they were."""
