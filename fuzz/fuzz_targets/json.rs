#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| qkcore_fuzz::json(data));
