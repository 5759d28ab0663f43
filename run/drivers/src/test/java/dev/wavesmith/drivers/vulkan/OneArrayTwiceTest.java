package dev.wavesmith.drivers.vulkan;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wavesmith.base.SourceFile;
import dev.wavesmith.ir.pass.PassRunner;
import dev.wavesmith.ir.text.IrReader;
import dev.wavesmith.run.device.Device;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.image.ChannelOrder;
import dev.wavesmith.run.image.ChannelType;
import dev.wavesmith.run.image.Image;
import dev.wavesmith.run.memory.ByteStorage;
import dev.wavesmith.spirv.VulkanPipeline;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** No write is lost where one array is a buffer and two images. */
class OneArrayTwiceTest {
    private static final Extent ONE = new Extent(1, 1, 1);
    private static final SourceFile WRITES =
            SourceFile.of("writes.ll", """
        target triple = "spirv64"
        define spir_kernel void @write(ptr addrspace(1) %buffer, IMAGE %first, IMAGE %second) {
          store i8 1, ptr addrspace(1) %buffer
          call void @WRITE(IMAGE %first, <2 x i32> <i32 1, i32 0>, <4 x i32> splat (i32 2))
          call void @WRITE(IMAGE %second, <2 x i32> <i32 2, i32 0>, <4 x i32> splat (i32 3))
          ret void
        }
        declare void @WRITE(IMAGE, <2 x i32>, <4 x i32>)
        """.replace("IMAGE", "target(\"spirv.Image\", void, 1, 0, 0, 0, 0, 0, 1)")
                    .replace("WRITE", "_Z13write_imageui14ocl_image2d_woDv2_iDv4_j"));

    @Test
    void everyWriteComesBack() {
        assumeTrue(System.getenv("VK_DRIVER_FILES") != null);
        byte[] module = Objects.requireNonNull(new VulkanPipeline(2).compile(IrReader.read(WRITES), PassRunner.plain()))
                .toBinary();
        ByteStorage array = new ByteStorage(new byte[] {9, 9, 9, 9});
        LaunchArgument image = new LaunchArgument.Texture(new Image(4, 1, ChannelOrder.R, ChannelType.U8, array));
        try (Device device = new VulkanDriver().open(module)) {
            device.run(
                    device.kernel("write"),
                    new Launch(1, ONE, ONE, Extent.ZERO),
                    List.of(new LaunchArgument.Buffer(array), image, image));
        }
        assertArrayEquals(new byte[] {1, 2, 3, 9}, array.array());
    }
}
