from hypothesis import strategies as st

from sixes_protocol.rules import Rules

HOUSE_RULES = st.builds(
    Rules,
    chips=st.integers(1, 12) | st.just(100),
    players=st.integers(3, 6),
    deck=st.sampled_from([40, 48, 52]),
    start=st.integers(5, 7),
    ante=st.integers(0, 5),
    penalty=st.integers(0, 5),
    rounds=st.none() | st.integers(1, 5),
    sudden_death=st.booleans(),
)
