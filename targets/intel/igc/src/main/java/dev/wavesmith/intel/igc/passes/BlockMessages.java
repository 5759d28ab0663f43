package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcPlatform;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.BlockAccess;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.MediaBlockAccess;
import dev.wavesmith.intel.igc.metadata.ResourceKind;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers one read or write that a sub-group makes as a whole, of memory or of a rectangle in an image. */
final class BlockMessages {
    private static final int WIDEST_SUB_GROUP = 32;
    private static final int MAX_ROW_BYTES = 32;
    private static final int ROW_ALIGNMENT = 4;

    /** The most that one message moves, with each row padded to a power of two. */
    private static final int MAX_BLOCK_BYTES = 256;

    private final BuiltinCallSite site;

    BlockMessages(BuiltinCallSite site) {
        this.site = site;
    }

    void lower(BlockAccess access) {
        checkSubGroupSize(access.writes() ? "Block writes" : "Block reads");
        int addressSpace = site.pointer(0).type().addressSpace();
        if (addressSpace == SpirSpace.LOCAL && !has(IgcPlatform.Feature.LOCAL_BLOCK_ACCESS)) {
            throw site.violation((access.writes() ? "BlockWriteLocal" : "BlockReadLocal") + " not supported!");
        }
        Type data = access.writes() ? site.operand(1).type() : site.type();
        site.require(data.bits() > 0, "integers or floats as its data");
        Type element = site.module().types().integer(data.scalar().bits());
        Value pointer = site.builder().bitcast(site.pointer(0), site.module().pointerTo(element, addressSpace));
        MetadataNode caching = access.cacheControlled() ? caching(access.writes() ? 2 : 1) : null;
        Instruction message = access.writes()
                ? write(GenIsa.BLOCK_WRITE, List.of(pointer, site.operand(1)))
                : read(GenIsa.BLOCK_READ, List.of(pointer));
        message.setMetadata("lsc.cache.ctrl", caching);
    }

    private MetadataNode caching(int operand) {
        site.require(site.operand(operand) instanceof ConstantInt, "a constant cache control");
        return MetadataNode.tuple(new Metadata.Wrapped(site.operand(operand)));
    }

    void lower(MediaBlockAccess access) {
        GenIsa intrinsic = access.intrinsic();
        switch (intrinsic) {
            case IMAGE_BLOCK_READ -> {
                checkSubGroupSize("SIMD Media Block Read");
                read(intrinsic, corner());
            }
            case IMAGE_BLOCK_WRITE -> {
                checkSubGroupSize("SIMD Media Block Write");
                write(intrinsic, corner(site.operand(2)));
            }
            case MEDIA_RECTANGLE_READ -> write(intrinsic, corner(site.operand(2), site.operand(3), site.operand(4)));
            default -> lowerSized(intrinsic, intrinsic == GenIsa.MEDIA_BLOCK_WRITE);
        }
    }

    private void lowerSized(GenIsa intrinsic, boolean writes) {
        String function = writes ? "intel_media_block_write" : "intel_media_block_read";
        if (!(site.origin(2) instanceof ConstantInt width)) {
            throw site.violation("width argument supplied to " + function + "*() must be constant.");
        }
        if (!(site.origin(3) instanceof ConstantInt height)) {
            throw site.violation("height argument supplied to " + function + "*() must be constant.");
        }
        Type data = writes ? site.operand(4).type() : site.type();
        site.require(data.scalar().bits() >= Byte.SIZE, "integers or floats as its data");
        String violation = checkSize(function, data, width.unsignedValue(), height.unsignedValue());
        Value columns = site.i32((int) width.unsignedValue());
        Value rows = site.i32((int) height.unsignedValue());
        if (violation != null) {
            throw site.violation(violation);
        }
        if (writes) {
            write(intrinsic, corner(columns, rows, site.operand(4)));
        } else {
            site.replace(site.intrinsic(intrinsic, data, corner(columns, rows)));
        }
    }

    /** Holds a block against the limits of {@code cl_intel_media_block_io}. */
    private @Nullable String checkSize(String function, Type data, long width, long height) {
        int elementBytes = data.scalar().bits() / Byte.SIZE;
        long rowBytes = width * elementBytes;
        if (rowBytes > MAX_ROW_BYTES) {
            return "width for " + function + "*() must be <= " + MAX_ROW_BYTES / elementBytes;
        }
        long maxRows = MAX_BLOCK_BYTES / Long.highestOneBit(Math.max(rowBytes, ROW_ALIGNMENT) * 2 - 1);
        if (height > maxRows) {
            return "height for " + rowBytes + " bytes wide " + function + "*() must be <= " + maxRows;
        }
        long capacity = (long) subGroupSize() * data.bits() / Byte.SIZE;
        if (capacity > 0 && rowBytes * height > capacity) {
            return function + "*() attempt of " + rowBytes * height + " bytes.  Must be <= " + capacity + " bytes.";
        }
        if (rowBytes % ROW_ALIGNMENT != 0) {
            return function + (elementBytes == 1 ? "_uc*() widths must be quad" : "_us*() widths must be dual")
                    + " pixel aligned.";
        }
        return null;
    }

    /** Returns the operands that say where a block starts, followed by the given ones. */
    private List<Value> corner(Value... rest) {
        Handles handles = new Handles(site);
        boolean bindless = handles.isBindless();
        boolean writable = !bindless && handles.binding(0).kind() == ResourceKind.WRITABLE;
        Value position = site.operand(1, site.module().types().vector(Type.I32, 2));
        List<Value> operands = new ArrayList<>();
        operands.add(bindless ? site.operand(0) : site.i32(handles.binding(0).index()));
        operands.add(site.named(site.builder().extractElement(position, 0), "xOffset"));
        operands.add(site.named(site.builder().extractElement(position, 1), "yOffset"));
        operands.add(site.i32(writable ? 1 : 0));
        operands.addAll(List.of(rest));
        return operands;
    }

    /** The library has only integer reads. One that is cast to floats at once becomes a read of floats. */
    private Instruction read(GenIsa intrinsic, List<Value> operands) {
        Instruction call = site.call();
        Instruction cast = call.hasOneUse() && isCastToFloats(call.user(0)) ? call.user(0) : null;
        Instruction message = site.intrinsic(intrinsic, cast == null ? call.type() : cast.type(), operands);
        if (cast == null) {
            site.replace(message);
        } else {
            cast.replaceAllUsesWith(message);
            cast.erase();
            site.erase();
        }
        return message;
    }

    private boolean isCastToFloats(Instruction user) {
        return user.is(Opcode.BITCAST)
                && user.type().scalar().isFloat()
                && user.type().lanes() == site.type().lanes();
    }

    private Instruction write(GenIsa intrinsic, List<Value> operands) {
        Instruction message = site.intrinsic(intrinsic, Type.VOID, operands);
        site.replace(message);
        return message;
    }

    private void checkSubGroupSize(String operation) {
        boolean widest = subGroupSize() == WIDEST_SUB_GROUP || site.metadata().forcedSubGroupSize() == WIDEST_SUB_GROUP;
        if (widest && !has(IgcPlatform.Feature.WIDE_REGISTERS)) {
            throw site.violation(operation + " not supported in SIMD32");
        }
    }

    private int subGroupSize() {
        return site.metadata().subGroupSize(site.call().function());
    }

    private boolean has(IgcPlatform.Feature feature) {
        return site.compilation().platform().has(feature);
    }
}
