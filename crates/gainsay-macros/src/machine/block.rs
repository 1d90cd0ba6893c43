//! An inherent `impl` block, whose methods' bodies are left as they came.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Generics, ImplItem, Result, Token, Type, braced, token};

use crate::fragments::ungroup;
use crate::function::Function;
use crate::walk::Walk;

#[derive(Clone)]
pub struct Block {
    attributes: Vec<Attribute>,
    keyword: Token![impl],
    pub generics: Generics,
    pub self_type: Type,
    braces: token::Brace,
    inner_attributes: Vec<Attribute>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub enum Item {
    Function(Box<Function>),
    Other(TokenStream),
}

impl Block {
    /// The type's name, with no path and no generics.
    pub fn name(&self) -> String {
        if let Type::Path(named) = &self.self_type
            && let Some(last) = named.path.segments.last()
        {
            return last.ident.to_string();
        }
        self.self_type.to_token_stream().to_string()
    }

    /// The attributes of each function, and of each of its parameters.
    pub fn attribute_lists(&mut self) -> Vec<&mut Vec<Attribute>> {
        let mut lists = Vec::new();
        for item in &mut self.items {
            if let Item::Function(function) = item {
                lists.append(&mut function.attribute_lists());
            }
        }
        lists
    }
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Block> {
        let (attributes, keyword) = (Attribute::parse_outer(input)?, input.parse()?);
        let (mut generics, mut self_type): (Generics, Type) = (input.parse()?, input.parse()?);
        generics.where_clause = input.parse()?;
        Walk(&mut ungroup).visit_generics_mut(&mut generics);
        Walk(&mut ungroup).visit_type_mut(&mut self_type);
        let body;
        let braces = braced!(body in input);
        let inner_attributes = Attribute::parse_inner(&body)?;
        let mut items = Vec::new();
        while !body.is_empty() {
            items.push(body.parse()?);
        }
        Ok(Block { attributes, keyword, generics, self_type, braces, inner_attributes, items })
    }
}

impl Parse for Item {
    fn parse(input: ParseStream) -> Result<Item> {
        let ahead = input.fork();
        if let Ok(function) = ahead.parse() {
            input.advance_to(&ahead);
            return Ok(Item::Function(function));
        }
        let mut item: ImplItem = input.parse()?;
        Walk(&mut ungroup).visit_impl_item_mut(&mut item);
        Ok(Item::Other(item.into_token_stream()))
    }
}

impl ToTokens for Block {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Block { attributes, keyword, generics, self_type, inner_attributes, items, .. } = self;
        let where_clause = &generics.where_clause;
        tokens.extend(quote!(#(#attributes)* #keyword #generics #self_type #where_clause));
        self.braces.surround(tokens, |body| body.extend(quote!(#(#inner_attributes)* #(#items)*)));
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Item::Function(function) => function.to_tokens(tokens),
            Item::Other(other) => other.to_tokens(tokens),
        }
    }
}
