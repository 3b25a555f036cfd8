//! Reads a model from parsed JSON.
//!
//! `serde_json` can do this itself, but it makes every type carry a second reader for arrays and the wording
//! of each possible error, which costs the widget a fifth of its size. A file that matches its hash and still
//! does not fit was written by another version, and no more detail than that helps its user.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Stored<'a>(pub &'a Value);

#[derive(Debug, thiserror::Error)]
#[error("a part is missing or of an unknown kind")]
pub(super) struct Misfit;

impl de::Error for Misfit {
    fn custom<T>(_detail: T) -> Self {
        Self
    }
}

impl<'a> Stored<'a> {
    fn members(self) -> Result<impl de::MapAccess<'a, Error = Misfit>, Misfit> {
        let members = self.0.as_object().ok_or(Misfit)?;
        Ok(MapDeserializer::new(members.iter().map(|(name, value)| (name.as_str(), Stored(value)))))
    }
}

impl<'a> IntoDeserializer<'a, Misfit> for Stored<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Each of these methods takes one kind of JSON value, and no other.
macro_rules! only {
    ($($method:ident)+: $take:ident => $visit:ident) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
            visitor.$visit(self.0.$take().ok_or(Misfit)?)
        }
    )+};
}

impl<'a> de::Deserializer<'a> for Stored<'a> {
    type Error = Misfit;

    only!(deserialize_bool: as_bool => visit_bool);
    only!(deserialize_f32 deserialize_f64: as_f64 => visit_f64);
    only!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64: as_u64 => visit_u64);
    only!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64: as_i64 => visit_i64);
    only!(deserialize_str deserialize_string: as_str => visit_str);

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_seq(SeqDeserializer::new(self.0.as_array().ok_or(Misfit)?.iter().map(Stored)))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_map(self.members()?)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        match self.0.as_str() {
            Some(name) => visitor.visit_enum(name.into_deserializer()),
            None => visitor.visit_enum(MapAccessDeserializer::new(self.members()?)),
        }
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    /// Also refuses a field that this version does not know, since it may change the answer.
    fn deserialize_any<V: Visitor<'a>>(self, _visitor: V) -> Result<V::Value, Misfit> {
        Err(Misfit)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>> char bytes byte_buf unit_struct tuple_struct map identifier ignored_any
    }
}
