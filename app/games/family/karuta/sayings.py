"""The proverbs and poems, all in the public domain. The translations in `texts/` are ours.

Each half's message is named after its own words, and the messages are kept in alphabetical order, so that
neither tells which halves belong together.
"""

from typing import NamedTuple

from app.engine import Card, Msg


class Saying(NamedTuple):
    hint: str  # a proverb's letter, or a poem's number
    opening: str
    ending: str
    japanese: str

    @property
    def first_half(self) -> Msg:
        return Msg(f"opening.{self.opening}")

    @property
    def face(self) -> str:
        return f":ending.{self.ending}"

    @property
    def whole(self) -> Msg:
        return Msg("whole", opening=self.first_half, ending=Msg(f"ending.{self.ending}"))


# The Edo iroha set, with the 6th and the 14th from the Kyoto set.
PROVERBS = (
    Saying("い", "dog", "stick", "犬も歩けば / 棒に当たる"),
    Saying("ろ", "argument", "proof", "論より / 証拠"),
    Saying("は", "blossoms", "dumplings", "花より / 団子"),
    Saying("に", "disliked", "gets-on", "憎まれっ子 / 世にはばかる"),
    Saying("ほ", "work", "tiredness", "骨折り損の / くたびれ儲け"),
    Saying("へ", "speaker", "longest", "下手の / 長談義"),
    Saying("と", "old-man", "cold-water", "年寄りの / 冷や水"),
    Saying("ち", "dust", "mountain", "塵も積もれば / 山となる"),
    Saying("り", "steady", "many-children", "律義者の / 子沢山"),
    Saying("ぬ", "thief", "nap", "盗人の / 昼寝"),
    Saying("る", "lapis", "shine", "瑠璃も玻璃も / 照らせば光る"),
    Saying("を", "growing-old", "heed", "老いては / 子に従え"),
    Saying("わ", "pot", "lid", "破れ鍋に / 綴じ蓋"),
    Saying("か", "frog", "water", "蛙の面に / 水"),
    Saying("よ", "reed", "ceiling", "葦の髄から / 天井を覗く"),
    Saying("た", "road", "kindness", "旅は道連れ / 世は情け"),
    Saying("れ", "medicine", "bitter", "良薬は / 口に苦し"),
    Saying("そ", "eldest", "simple", "総領の / 甚六"),
    Saying("つ", "moonlight", "kettle", "月夜に / 釜を抜かれる"),
    Saying("ね", "care", "again", "念には / 念を入れよ"),
    Saying("な", "tears", "bee", "泣きっ面に / 蜂"),
    Saying("ら", "ease", "hardship", "楽あれば / 苦あり"),
    Saying("む", "force", "reason", "無理が通れば / 道理引っ込む"),
    Saying("う", "lie", "truth", "嘘から出た / 実"),
    Saying("ゐ", "yams", "pampered", "芋の煮えたも / ご存じない"),
    Saying("の", "throat", "heat", "喉元過ぎれば / 熱さを忘れる"),
    Saying("お", "ogre", "club", "鬼に / 金棒"),
    Saying("く", "smell", "covered", "臭い物に / 蓋をする"),
    Saying("や", "cheap", "money", "安物買いの / 銭失い"),
    Saying("ま", "giving-way", "win", "負けるが / 勝ち"),
    Saying("け", "skill", "fed", "芸は / 身を助ける"),
    Saying("ふ", "letter", "write", "文はやりたし / 書く手は持たぬ"),
    Saying("こ", "child", "yoke", "子は / 三界の首枷"),
    Saying("え", "fair-wind", "sail", "得手に / 帆を揚げる"),
    Saying("て", "master", "red-hat", "亭主の好きな / 赤烏帽子"),
    Saying("あ", "head", "tail", "頭隠して / 尻隠さず"),
    Saying("さ", "rounds", "pipe", "三遍回って / 煙草にしょ"),
    Saying("き", "heaven", "hell", "聞いて極楽 / 見て地獄"),
    Saying("ゆ", "carelessness", "enemy", "油断 / 大敵"),
    Saying("め", "eye", "lump", "目の上の / 瘤"),
    Saying("み", "blade", "rust", "身から出た / 錆"),
    Saying("し", "not-knowing", "buddha", "知らぬが / 仏"),
    Saying("ゑ", "bond", "strange", "縁は異なもの / 味なもの"),
    Saying("ひ", "poor", "no-time", "貧乏 / 暇なし"),
    Saying("も", "boy", "sutras", "門前の小僧 / 習わぬ経を読む"),
    Saying("せ", "back", "belly", "背に腹は / 代えられぬ"),
    Saying("す", "style", "eats", "粋は / 身を食う"),
    Saying("京", "kyoto", "osaka", "京の夢 / 大阪の夢"),
)

# The first 24 of the Hyakunin Isshu.
POEMS = (
    Saying("1", "harvest", "dew", "秋の田の かりほの庵の 苫をあらみ / わが衣手は 露にぬれつつ"),
    Saying("2", "summer", "robes", "春過ぎて 夏来にけらし 白妙の / 衣ほすてふ 天の香具山"),
    Saying("3", "pheasant", "alone", "あしびきの 山鳥の尾の しだり尾の / ながながし夜を ひとりかも寝む"),
    Saying("4", "tago", "fuji", "田子の浦に うち出でて見れば 白妙の / 富士の高嶺に 雪は降りつつ"),
    Saying("5", "stag", "voice", "奥山に 紅葉踏み分け 鳴く鹿の / 声聞く時ぞ 秋は悲しき"),
    Saying("6", "frost", "whiteness", "かささぎの 渡せる橋に おく霜の / 白きを見れば 夜ぞ更けにける"),
    Saying("7", "gaze", "mikasa", "天の原 ふりさけ見れば 春日なる / 三笠の山に 出でし月かも"),
    Saying("8", "capital", "weary", "わが庵は 都のたつみ しかぞ住む / 世をうぢ山と 人はいふなり"),
    Saying("9", "faded", "rain", "花の色は 移りにけりな いたづらに / わが身世にふる ながめせしまに"),
    Saying("10", "parting", "barrier", "これやこの 行くも帰るも 別れては / 知るも知らぬも 逢坂の関"),
    Saying("11", "isles", "boats", "わたの原 八十島かけて 漕ぎ出でぬと / 人には告げよ 海人の釣舟"),
    Saying("12", "clouds", "maidens", "天つ風 雲の通ひ路 吹き閉ぢよ / をとめの姿 しばしとどめむ"),
    Saying("13", "stream", "pool", "筑波嶺の 峰より落つる みなの川 / 恋ぞつもりて 淵となりぬる"),
    Saying("14", "print", "disorder", "陸奥の しのぶもぢずり 誰ゆゑに / 乱れそめにし われならなくに"),
    Saying("15", "herbs", "snow", "君がため 春の野に出でて 若菜摘む / わが衣手に 雪は降りつつ"),
    Saying("16", "inaba", "return", "立ち別れ いなばの山の 峰に生ふる / まつとし聞かば 今帰り来む"),
    Saying("17", "gods", "crimson", "ちはやぶる 神代も聞かず 竜田川 / からくれなゐに 水くくるとは"),
    Saying("18", "waves", "dreams", "住の江の 岸による波 よるさへや / 夢の通ひ路 人目よくらむ"),
    Saying("19", "joint", "meet", "難波潟 みじかき芦の ふしの間も / 逢はでこの世を 過ぐしてよとや"),
    Saying("20", "misery", "cost", "わびぬれば 今はた同じ 難波なる / みをつくしても 逢はむとぞ思ふ"),
    Saying("21", "promise", "dawn", "今来むと いひしばかりに 長月の / 有明の月を 待ち出でつるかな"),
    Saying("22", "grasses", "storm", "吹くからに 秋の草木の しをるれば / むべ山風を 嵐といふらむ"),
    Saying("23", "sorrows", "not-mine", "月見れば ちぢにものこそ 悲しけれ / わが身一つの 秋にはあらねど"),
    Saying("24", "journey", "brocade", "このたびは 幣も取りあへず 手向山 / 紅葉の錦 神のまにまに"),
)

SETS: dict[str, dict[Card, Saying]] = {
    "proverbs": {f"I{number:02}": saying for number, saying in enumerate(PROVERBS, 1)},
    "poems": {f"U{number:02}": saying for number, saying in enumerate(POEMS, 1)},
}
