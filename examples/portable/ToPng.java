import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.ImageIO;

/** Writes a square of 0xRRGGBB words as a picture: {@code java ToPng.java PIXELS PICTURE.png}. */
void main(String[] arguments) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(Path.of(arguments[0])));
    int[] pixels = new int[bytes.capacity() / Integer.BYTES];
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(pixels);
    int side = (int) Math.sqrt(pixels.length);
    BufferedImage picture = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    picture.setRGB(0, 0, side, side, pixels, 0, side);
    ImageIO.write(picture, "png", new File(arguments[1]));
}
