const gpu = @import("std").gpu;

const Numbers = extern struct { values: [8]u32 };

extern var numbers: Numbers addrspace(.storage_buffer);

fn steps(start: u32) u32 {
    var n = start;
    var count: u32 = 0;
    while (n != 1) : (count += 1) {
        if (count == 100) break;
        n = if (n % 2 == 0) n / 2 else 3 * n + 1;
    }
    return count;
}

export fn main() callconv(.spirv_kernel) void {
    gpu.binding(&numbers, 0, 0);
    const i = gpu.global_invocation_id[0];
    numbers.values[i] = steps(numbers.values[i]);
}
