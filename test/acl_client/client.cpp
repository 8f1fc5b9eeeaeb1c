// A program as ACL's users write them, on the helper code of Debian's package. tools/acl-client builds and runs it.

#include "arm_compute/core/Types.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "support/ToolchainSupport.h"
#include "utils/ImageLoader.h"
#include "utils/Utils.h"
#include "utils/command_line/CommandLineOptions.h"
#include "utils/command_line/CommandLineParser.h"

using namespace arm_compute;
using namespace utils;

namespace {

constexpr int width = 21;
constexpr int height = 9;

void allocate(Tensor& tensor, const TensorInfo& info) {
    tensor.allocator()->init(info);
    tensor.allocator()->allocate();
}

template <class T>
T& at(const ITensor& tensor, const Coordinates& position) {
    return *reinterpret_cast<T*>(tensor.ptr_to_element(position));
}

template <class Body>
void for_each_position(const ITensor& tensor, const Body& body) {
    Window window;
    window.use_tensor_dimensions(tensor.info()->tensor_shape());
    execute_window_loop(window, body);
}

/// Configures a function whose output has no shape yet, and runs it.
template <class Function, class... Options>
void run_once(Tensor& input, Tensor& output, const Options&... options) {
    Function function;
    function.configure(&input, &output, options...);
    output.allocator()->allocate();
    function.prepare();
    function.run();
}

class Client : public Example {
public:
    bool do_setup(int argc, char** argv) override {
        CommandLineParser parser;
        auto* const folder = parser.add_option<SimpleOption<std::string>>("folder");
        folder->set_required(true);
        parser.parse(argc, argv);
        folder_ = folder->value();
        return parser.validate();
    }

    void do_run() override {
        draw_and_load();
        blur_a_file();
        load_planes(DataLayout::NCHW, TensorShape(width, height, 3));
        load_planes(DataLayout::NHWC, TensorShape(3, width, height));
        add_halves();
        save_and_load_arrays();
        refuse_bad_files();
    }

private:
    std::string path(const char* name) const { return folder_ + "/" + name; }

    void draw_and_load() const {
        Image drawn;
        allocate(drawn, TensorInfo(width, height, Format::RGB888));
        draw_detection_rectangle(&drawn, DetectionWindow{2, 1, 10, 5}, 200, 100, 50);
        save_to_ppm(drawn, path("box.ppm"));

        const auto loader = ImageLoaderFactory::create(path("box.ppm"));
        loader->open(path("box.ppm"));
        Image loaded;
        loader->init_image(loaded, Format::RGB888);
        loaded.allocator()->allocate();
        loader->fill_image(loaded);
        ARM_COMPUTE_ERROR_ON(std::memcmp(loaded.buffer(), drawn.buffer(), drawn.info()->total_size()) != 0);

        Image green;
        NEChannelExtract extract;
        extract.configure(&loaded, Channel::G, &green);
        green.allocator()->allocate();
        extract.run();
        ARM_COMPUTE_ERROR_ON(at<std::uint8_t>(green, {12, 3}) != 100 || at<std::uint8_t>(green, {11, 3}) != 0);
        save_to_ppm(green, path("green.ppm"));
    }

    void blur_a_file() const {
        Image dot;
        allocate(dot, TensorInfo(width, height, Format::U8));
        at<std::uint8_t>(dot, {5, 4}) = 160;
        Image blurred;
        run_once<NEGaussian3x3>(dot, blurred, BorderMode::REPLICATE);
        save_to_ppm(blurred, path("blurred.ppm"));

        PPMLoader loader;
        loader.open(path("blurred.ppm"));
        Tensor planes;
        allocate(planes, TensorInfo(TensorShape(loader.width(), loader.height(), 3), 1, DataType::F32));
        loader.fill_planar_tensor(planes);
        ARM_COMPUTE_ERROR_ON(at<float>(planes, {5, 4, 0}) != 40 || at<float>(planes, {6, 5, 2}) != 10);
    }

    void load_planes(DataLayout layout, const TensorShape& shape) const {
        PPMLoader loader;
        loader.open(path("box.ppm"));
        Tensor halves;
        allocate(halves, TensorInfo(shape, 1, DataType::F16, layout));
        loader.fill_planar_tensor(halves, true);
        Coordinates blue(2, 1, 0);
        if (layout == DataLayout::NHWC) {
            permute(blue, PermutationVector(2U, 0U, 1U));
        }
        ARM_COMPUTE_ERROR_ON(at<half>(halves, blue) != half(50));
    }

    static void add_halves() {
        const TensorInfo info(TensorShape(width, height), 1, DataType::F16);
        Tensor random;
        Tensor constant;
        Tensor sum;
        Tensor expected;
        for (Tensor* tensor : {&random, &constant, &sum, &expected}) {
            allocate(*tensor, info);
        }
        fill_random_tensor(random, 1.0F, 2.0F);
        NEFill fill;
        fill.configure(&constant, PixelValue(half(2.5F)));
        fill.run();
        NEArithmeticAddition add;
        add.configure(&random, &constant, &sum, ConvertPolicy::SATURATE);
        add.run();
        for_each_position(sum,
                          [&](const Coordinates& id) { at<half>(expected, id) = at<half>(random, id) + half(2.5F); });
        ARM_COMPUTE_ERROR_ON(compare_tensor(sum, expected, half(0)) != 0);
        ARM_COMPUTE_ERROR_ON(compare_tensor(sum, constant, half(0.5F)) != width * height);
        ARM_COMPUTE_ERROR_ON(PixelValue(-3, DataType::BFLOAT16).get<bfloat16>() != -3.0F);
    }

    void save_and_load_arrays() const {
        Tensor planes;
        allocate(planes, TensorInfo(TensorShape(5, 4, 3), 1, DataType::F32));
        fill_random_tensor(planes, -1.0F, 1.0F);
        save_to_npy(planes, path("planes.npy"), false);

        NPYLoader loader;
        loader.open(path("planes.npy"));
        Tensor loaded;
        loader.init_tensor(loaded, DataType::F32);
        loaded.allocator()->allocate();
        loader.fill_tensor(loaded);
        ARM_COMPUTE_ERROR_ON(compare_tensor(loaded, planes, 0.0F) != 0);

        // The loader permutes each position, and must agree with the kernel.
        NPYLoader interleaver;
        interleaver.open(path("planes.npy"));
        Tensor pixels;
        allocate(pixels, TensorInfo(TensorShape(3, 5, 4), 1, DataType::F32, DataLayout::NHWC));
        interleaver.fill_tensor(pixels);
        Tensor permuted;
        run_once<NEPermute>(planes, permuted, PermutationVector(2U, 0U, 1U));
        ARM_COMPUTE_ERROR_ON(compare_tensor(pixels, permuted, 0.0F) != 0);
    }

    void refuse_bad_files() const {
        std::string message;
        try {
            NPYLoader().open(path("absent.npy"));
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        ARM_COMPUTE_ERROR_ON(message.find("absent.npy") == std::string::npos);
    }

    std::string folder_;
};

} // namespace

int main(int argc, char** argv) { return run_example<Client>(argc, argv); }
