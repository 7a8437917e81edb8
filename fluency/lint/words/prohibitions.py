"""How a document says what not to do. Words that it forbids are no instruction."""

from fluency.lint.vocabulary import Vocabulary, en, form, zh

COLLOQUIAL_DO_NOT = Vocabulary(
    zh("别", "别问用户", not_after="分|特|区|类|识|级|个|性|告|差", not_before="名|的|人|处|称"),
)

PROHIBITION = Vocabulary(
    zh("禁止|严禁|不得|不能|不可|不要|不应|不该|不允许|不准|不许|勿", "不得编造"),
    zh("不会|不再|无法|不支持", "不支持退款"),
    zh("避免|杜绝|绝不|决不|防止", "避免重复下单"),
    # Rejecting an application is an operation, and forbids nothing.
    zh("拒绝", "拒绝代为支付", not_before=".{0,4}(?:申请|审批|报销)"),
    en("reject", "Reject any such order", not_before=r"(?:\w+ ){0,2}(?:application|claim|expense|leave)"),
    en(r"never|not|cannot|\w+n't|no longer|under no circumstances", "Don't guess"),
    en("avoid|refuse|forbidden|prohibited", "Avoid guessing"),
    COLLOQUIAL_DO_NOT,
)

# The "not" of a condition forbids nothing.
NEGATIVE_CONDITION = Vocabulary(
    zh("(?:无法|不能|不会|不支持)[^在]{1,16}?(?:时|的话|就|则)", "无法定位时调用 findShops"),
    en(r"(?:if|when) (?:\w+ ){1,3}?(?:\w+ not|\w+n't|cannot)", "If the user does not know it"),
)

IS_FORBIDDEN = Vocabulary(
    zh("是(?:被|严格|绝对)?(?:禁止|不允许|错误)的|属于违规", "跳过确认是严格禁止的"),
    en("(?:is|are) (?:strictly )?(?:forbidden|prohibited|not allowed|wrong)", "Guessing is not allowed"),
)

# At the start of a sentence.
MARKED_AS_WRONG = Vocabulary(
    form("[❌✗🚫]", "❌ 直接删除"),
    zh("【?(?:反例|错误示例|错误写法)", "【反例】直接删除"),
    form("(?:bad|wrong|never|do not|don't|禁止|严禁|不得) ?:", "Wrong: delete at once"),
)

WRONG_WAYS = Vocabulary(
    zh("禁止|严禁|不得|不要|不允许|不能|避免", "禁止事项"),
    zh("反例|错误(?:示例|写法|做法|示范)", "错误示范"),
    en("never|do not|don'ts?|must not|avoid|forbidden|prohibited", "You must not"),
    en("bad examples?|anti-?patterns?|counter-?examples?", "Anti-patterns"),
)
# In the heading or the line above a list.
INTRODUCES_WRONG_WAYS = Vocabulary(form(f"{WRONG_WAYS}[^,。]{{0,12}}$", "禁止以下行为："))
