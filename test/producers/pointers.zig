const gpu = @import("std").gpu;

const Numbers = extern struct { values: [4]u32 };
const Tally = struct { bins: [2]u32, total: u32 };

extern var numbers: Numbers addrspace(.storage_buffer);

fn add(sum: *u32, amount: u32) void {
    sum.* +%= amount;
}

fn count(tally: *Tally, value: u32) void {
    add(&tally.bins[value % 2], value);
    add(&tally.total, 1);
}

export fn main() callconv(.spirv_kernel) void {
    gpu.binding(&numbers, 0, 0);
    var tally = Tally{ .bins = .{ 0, 0 }, .total = 0 };
    var i: u32 = 0;
    while (i < 4) : (i += 1) count(&tally, numbers.values[i]);
    numbers.values[0] = tally.bins[0];
    numbers.values[1] = tally.bins[1];
    numbers.values[2] = tally.total;
}
